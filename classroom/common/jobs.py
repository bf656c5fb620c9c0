"""Declares and sends Celery tasks.

The database is the truth and a message is a hint: tasks take ids, are safe to run twice, and
each kind of due work has a periodic sweep that finds what a lost message dropped.
"""

import logging
from collections.abc import Callable
from datetime import timedelta
from enum import StrEnum
from typing import TYPE_CHECKING, ParamSpec

from celery import shared_task
from django.db import transaction
from kombu.exceptions import OperationalError

if TYPE_CHECKING:
    from celery import Task

logger = logging.getLogger(__name__)
P = ParamSpec("P")


class Queue(StrEnum):
    TURNS = "turns"  # a child is waiting: bots, hints, deadlines, ratings, every quick sweep
    REPORTS = "reports"  # an adult may be waiting: PDFs, mail, backups, purges
    REVIEWS = "reviews"  # wanted soon after a lesson, but a class's worth takes minutes
    PUZZLES = "puzzles"  # nobody is waiting


QUEUES: dict[str, Queue] = {}
PERIODS: dict[str, timedelta] = {}


def job(
    queue: Queue, *, every: timedelta | None = None
) -> "Callable[[Callable[P, None]], Task[P, None]]":
    """Makes a function a task. With `every`, beat sends it at start-up and then at that period.

    Periods are minutes at most. A daily job asks the database whether it is due, so that it
    runs once after a laptop wakes or a server restarts.
    """

    def register(function: Callable[P, None]) -> "Task[P, None]":
        name = f"{function.__module__}.{function.__name__}"
        QUEUES[name] = queue
        if every:
            PERIODS[name] = every
        return shared_task(name=name)(function)

    return register


def route(name: str, *_: object, **__: object) -> dict[str, str]:
    """Celery's router."""
    return {"queue": QUEUES[name].value}


def enqueue(task: "Task[P, None]", *args: P.args, **kwargs: P.kwargs) -> None:
    """Sends the task once the current transaction commits."""

    def send() -> None:
        try:
            task.delay(*args, **kwargs)
        except OperationalError:
            logger.warning("The broker is away; a sweep will pick up %s", task.name)

    transaction.on_commit(send, robust=True)
