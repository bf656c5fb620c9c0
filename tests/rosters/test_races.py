"""Requests that arrive at the same moment, each on its own connection."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.db import connection

from classroom.rosters import selectors
from classroom.rosters.attempts import PICTURES
from classroom.rosters.errors import RefusedError
from classroom.rosters.importing import Child
from classroom.rosters.models import User
from classroom.rosters.services import imports, sign_in, teachers

pytestmark = pytest.mark.django_db(transaction=True)
THREADS = 4


def at_once(action):
    start = Barrier(THREADS)

    def run(number):
        start.wait()
        try:
            with suppress(RefusedError):
                action(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(run, range(THREADS)))


def test_guesses_at_once_cannot_pass_the_limit(cast):
    for _ in range(PICTURES.most - 1):
        PICTURES.record(cast.ana.pk)
    at_once(lambda _: sign_in.check_pictures(cast.ana.pk, ["key"]))
    assert PICTURES.recent().count() == PICTURES.most


def test_imports_at_once_add_each_child_once(cast):
    children = [Child("Eve"), Child("Fay")]
    at_once(lambda _: imports.import_children(cast.teacher, cast.classroom.pk, children))
    assert selectors.roster(cast.classroom).count() == 6


def test_one_invitation_used_at_once_makes_one_teacher(cast):
    invitation = teachers.invite(cast.administrator, "Ruler")
    at_once(
        lambda number: teachers.accept_invitation(
            invitation, name="Ruler", email=f"{number}@school.example", password="seven eights 56"
        )
    )
    assert User.objects.filter(name="Ruler").count() == 1
