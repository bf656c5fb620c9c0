import asyncio
import inspect
import shutil

import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.db import connection
from django.db.models.signals import post_migrate
from django.test import Client
from django.utils import timezone, translation

from classroom.common import realtime
from classroom.site.celery import app
from harness import schema
from harness.services import PostgreSQL
from tests import on_postgresql
from tests.cast import copy_of_cast, create_cast


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in filter(on_postgresql.is_repeated, items):
        item.add_marker("postgresql")


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The database's server is thrown away, and the sockets' threads still hold connections."""
    return True


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    if connection.vendor == "sqlite":
        shutil.copyfile(schema.kept(), connection.settings_dict["TEST"]["NAME"])
    else:
        connection.ops.__class__.sql_flush = _deletions
    # Sumtiles uses neither, and Django would write them again after each test that commits.
    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


def _deletions(operations, style, tables, **options):
    """Django's TRUNCATE makes a new file for every table and index, however few its rows."""
    return [f"DELETE FROM {operations.quote_name(table)}" for table in tables]


@pytest.fixture(scope="session")
def postgresql_server():
    """For tests marked `services`. Each takes a `new_database` of its own."""
    with PostgreSQL(durable=False) as server:
        yield server


@pytest.fixture
def cast(db):
    return copy_of_cast() if connection.in_atomic_block else create_cast()


@pytest.fixture
def client_of():
    """Gives a test client signed in as a teacher or a student."""

    def signed_in(person):
        client = Client()
        client.force_login(getattr(person, "user", person))
        return client

    return signed_in


@pytest.fixture
def eager_tasks():
    """Runs a task where it is sent, for tests that are not about the worker."""
    app.conf.update(CELERY_TASK_ALWAYS_EAGER=True, CELERY_TASK_EAGER_PROPAGATES=True)
    yield
    app.conf.update(CELERY_TASK_ALWAYS_EAGER=False, CELERY_TASK_EAGER_PROPAGATES=False)


@pytest.fixture
async def _sockets_loop():
    """From the start, or a message sent before a socket opens can arrive after it has."""
    realtime.use_loop(asyncio.get_running_loop())
    yield
    realtime.use_loop(None)


@pytest.fixture(autouse=True)
def _leave_no_state(request):
    if inspect.iscoroutinefunction(request.function):
        request.getfixturevalue("_sockets_loop")
    yield
    translation.deactivate()
    timezone.deactivate()
