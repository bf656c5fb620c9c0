"""Keeps the stock of puzzles."""

import time
from datetime import timedelta

from classroom.common import searches
from classroom.common.jobs import Queue, enqueue, job
from puzzles.selectors.stock import short_shelves
from puzzles.services import stocking

PERIOD = timedelta(seconds=10)


@job(Queue.PUZZLES, every=PERIOD)
def keep_stock() -> None:
    stocking.review_stock()
    if short_shelves().exists():
        enqueue(make_puzzles, time.time() + PERIOD.total_seconds())


@job(Queue.PUZZLES)
def make_puzzles(until: float) -> None:
    """Makes batches, after passing the job on, so that every idle worker joins in.

    The job lapses at the next sweep, which keeps messages from piling up.
    """
    if _is_in_time(until) and short_shelves().exists():
        enqueue(make_puzzles, until)
        while stocking.make_next_batch() and _is_in_time(until):
            pass


def _is_in_time(until: float) -> bool:
    return time.time() < until and not searches.stopping.is_set()
