import asyncio
import io
import logging

import psycopg
import pytest
from django.db import IntegrityError, OperationalError, transaction
from django.test import Client
from django.urls import path

from classroom.common.jobs import Queue, job
from classroom.rosters.access import Who, allow
from classroom.site import urls
from classroom.site.logs import DiscreetFormatter

NAME = "Ana Addend"


@allow(Who.LINK_HOLDER)
def failing_view(request, token):
    raise IntegrityError(f"Key (name)=({NAME}) already exists")


@job(Queue.REPORTS)
def failing_task():
    raise ValueError(NAME)


urlpatterns = [path("failing/<token>/", failing_view), *urls.urlpatterns]


@pytest.fixture
def log():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(DiscreetFormatter())
    logging.getLogger().addHandler(handler)
    yield handler.stream.getvalue
    logging.getLogger().removeHandler(handler)


@pytest.mark.urls(__name__)
def test_a_failed_request_is_logged_without_its_token_or_its_data(log):
    response = Client(raise_request_exception=False).get("/failing/s3cret/")
    assert "Your saved work is safe" in response.text
    assert "500 on /failing/<token>/" in log()
    assert "in failing_view" in log()
    assert "IntegrityError" in log()
    assert "s3cret" not in log()
    assert NAME not in log()


def test_a_failed_task_is_logged_without_its_data(log):
    failing_task.apply()
    assert "failing_task failed" in log()
    assert NAME not in log()


def test_a_fault_of_the_machine_is_logged_in_full(log):
    logging.getLogger("any").error("Write failed", exc_info=OperationalError("disk is full"))
    assert "OperationalError: disk is full" in log()


def test_the_log_says_why_postgresql_refuses_a_connection(log):
    refusal = psycopg.OperationalError('database "shcool" does not exist')
    logging.getLogger("psycopg.pool").warning("error connecting in %r: %s", "pool-1", refusal)
    assert 'database "shcool" does not exist' in log()


def test_a_failure_after_a_commit_is_logged_without_its_data(log, transactional_db):
    transaction.on_commit(lambda: int(NAME), robust=True)
    assert "ValueError" in log()
    assert NAME not in log()


async def test_a_failure_on_the_event_loop_is_logged_without_its_data(log):
    loop = asyncio.get_running_loop()
    forgotten = loop.create_future()
    forgotten.set_exception(ValueError(NAME))
    del forgotten
    assert "never retrieved" in log()
    assert NAME not in log()
