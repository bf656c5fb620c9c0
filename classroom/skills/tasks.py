from datetime import timedelta

from classroom.common.jobs import Queue, job
from classroom.skills.services import rating


@job(Queue.TURNS, every=timedelta(seconds=10))
def rate_backlog() -> None:
    rating.rate_backlog()
