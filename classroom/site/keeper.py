"""Keeps the embedded workers and beat running: a laptop has no supervisor to do it."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial

from classroom.common.jobs import Queue
from classroom.site import interpreter, workers

logger = logging.getLogger(__name__)

CHECK_EVERY = 5


class Keeper:
    def __init__(self, starters: dict[str, Callable[[], threading.Thread]]) -> None:
        self._starters = starters
        self._threads = {name: start() for name, start in starters.items()}

    def revive(self) -> None:
        for name, start in self._starters.items():
            if not self._threads[name].is_alive():
                logger.error("The %s has stopped, and is being started again", name)
                try:
                    self._threads[name] = start()
                except Exception:
                    logger.exception("The %s could not be started", name)

    def watch(self) -> None:
        while True:
            time.sleep(CHECK_EVERY)
            self.revive()
            interpreter.return_freed_memory()


def start() -> None:
    starters = {f"{queue} worker": partial(_start_worker, queue) for queue in Queue}
    keeper = Keeper({**starters, "beat": workers.start_beat})
    threading.Thread(target=keeper.watch, daemon=True).start()


def _start_worker(queue: Queue) -> threading.Thread:
    return workers.start_workers([queue])[0]
