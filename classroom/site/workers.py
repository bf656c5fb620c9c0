"""Celery's workers and beat, as threads of this process.

`serve` starts them in the embedded mode; `worker` and `beat` start the same ones on Redis.
Tasks hand heavy work to `classroom.common.searches`, so threads are enough.
"""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any

from celery.beat import Scheduler, Service
from celery.schedules import schedule
from celery.worker import WorkController

from classroom.common import searches
from classroom.common.jobs import PERIODS, Queue
from classroom.site import celery, interpreter

TURN_THREADS = 8
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)


def start_workers(queues: Iterable[Queue] = Queue) -> list[threading.Thread]:
    """Starts one worker for each queue, so that no kind of work waits behind another."""
    workers = [_worker(queue) for queue in queues]
    return [_in_thread(worker.start) for worker in workers]


def _worker(queue: Queue) -> Any:
    urgent = queue is Queue.TURNS
    if urgent:
        searches.warm_up()
    # Celery keeps the choice of queues on the application, so each worker has its own.
    return WorkController(
        app=celery.create(),
        hostname=f"{queue}.{os.getpid()}@{socket.gethostname()}",
        queues=[queue.value],
        pool_cls="threads" if urgent else "solo",
        concurrency=TURN_THREADS if urgent else 1,
        # With threads, a full prefetch window waits up to 2 s for its acknowledgements.
        prefetch_multiplier=0 if urgent else 1,
        use_eventloop=False,
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    )


class PunctualScheduler(Scheduler):
    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery's own wakes 10 ms before each job is due, and spins until it is."""
        return n


def start_beat() -> threading.Thread:
    application = celery.create()
    application.loader.import_default_modules()
    application.conf.beat_schedule = {
        name: {
            "task": name,
            "schedule": schedule(period, nowfun=_steady_now),
            "last_run_at": _steady_now() - period,
            # A stopped worker comes back to one run of each job, not to a pile of them.
            "options": {"expires": max(period.total_seconds(), 60)},
        }
        for name, period in PERIODS.items()
    }
    return _in_thread(Service(application, max_interval=1, scheduler_cls=PunctualScheduler).start)


def wait_for(threads: list[threading.Thread]) -> None:
    """Waits to be stopped. If a thread dies, so does the process, for its supervisor to see."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        while all(thread.is_alive() for thread in threads):
            time.sleep(1)
    except KeyboardInterrupt:
        interpreter.exit_soon()
        return
    finally:
        searches.stop()
    interpreter.exit_soon(status=1)
    sys.exit("A Celery thread has stopped; the log above says why.")


def _steady_now() -> datetime:
    """A clock that nobody can set: after a jump back, the real one would silence beat."""
    return _EPOCH + timedelta(seconds=time.monotonic())


def _in_thread(target: Any) -> threading.Thread:
    # Daemons: a task cut short is safe to run again, and a sweep will.
    thread = threading.Thread(target=target, daemon=True)
    thread.start()
    return thread
