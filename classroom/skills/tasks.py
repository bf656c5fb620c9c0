from datetime import timedelta

from django.db import transaction

from classroom.common.jobs import Queue, job
from classroom.skills.services import rating

# Rating a batch costs little more than rating one move, so moves are left to gather. On SQLite
# every move waits while a batch is written, so batches are short, with a pause between them.
GATHERING_SECONDS = 0.5
PAUSE_SECONDS = 0.1
BATCH = 60


@job(Queue.TURNS, every=timedelta(seconds=10))
def rate_backlog() -> None:
    rated = rating.rate_batch(BATCH)
    if rating.has_backlog():
        rate_soon(PAUSE_SECONDS if rated == BATCH else GATHERING_SECONDS)


def rate_soon(seconds: float = GATHERING_SECONDS) -> None:
    transaction.on_commit(lambda: rate_backlog.apply_async(countdown=seconds), robust=True)
