"""The installation's own periodic jobs."""

import logging
import time
from datetime import timedelta

from django.conf import settings
from django.core.management import call_command

from classroom.common import searches
from classroom.common.jobs import Queue, job
from classroom.site import health
from classroom.site.backups import rotation
from classroom.site.backups.archive import BackupError

logger = logging.getLogger(__name__)


@job(Queue.TURNS, every=health.PROBE_PERIOD)
def send_probes() -> None:
    """Measures each queue's age by sending a message through it."""
    health.record(health.BEAT)
    for queue in Queue:
        answer_probe.apply_async((queue.value, time.time()), queue=queue.value)


@job(Queue.TURNS)
def answer_probe(queue: str, sent_at: float) -> None:
    health.record(queue, waited=max(time.time() - sent_at, 0))


@job(Queue.REPORTS, every=timedelta(minutes=5))
def back_up_if_due() -> None:
    if settings.EMBEDDED and rotation.is_due():
        try:
            searches.background(rotation.back_up_daily, timeout=3600)
        except searches.SearchInterruptedError:
            logger.warning("The daily backup was cut off. It is still due")
        except BackupError as error:
            logger.error("No daily backup was made. %s", str(error))
        else:
            health.record(health.BACKUP)


@job(Queue.REPORTS, every=timedelta(minutes=30))
def clear_expired_logins() -> None:
    call_command("clearsessions")
