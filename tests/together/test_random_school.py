"""Whatever teachers do, in whatever order, the right people see a child, and the figures agree.

Set `SCHOOLS` to try more seeds than CI does.
"""

import csv
import os
import re
from datetime import UTC, datetime
from io import StringIO
from itertools import product
from random import Random

import pytest
import time_machine
from django.test import Client
from django.urls import reverse

from classroom.assignments.kinds import KINDS
from classroom.assignments.selectors.progress import Status, outcomes_of
from classroom.rosters.credentials import sign_in_path
from tests.reports.work import pages_of, words
from tests.together.kinds_of_work import KINDS_OF_WORK
from tests.together.random_school import School

STEPS = [
    *[School.set_work] * len(KINDS_OF_WORK),
    *[School.go_on, School.move, School.restore] * 2,
    School.write_home,
    School.remove,
    School.archive,
    School.reopen_class,
    School.void,
    School.close,
    School.reopen,
    School.pause,
    School.erase,
]


def test_every_kind_of_assignment_takes_part():
    assert set(KINDS_OF_WORK) == set(KINDS)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SCHOOLS", 1))))
@time_machine.travel(datetime(2026, 3, 10, 12, tzinfo=UTC))
def test_after_every_step_the_right_people_see_the_same_figures(db, client_of, seed):
    school = School(Random(seed))
    clients = {teacher: client_of(teacher) for teacher in school.teachers}
    waiting = school.chance.sample(STEPS, len(STEPS))
    # A step that has nothing to act on yet waits until it has.
    while step := next((step for step in waiting if step(school)), None):
        waiting.remove(step)
        print(step.__name__)
        for teacher, classroom in product(school.teachers, school.owners):
            check_class(school, teacher, clients[teacher], classroom)
        check_family_links(school)
        check_statuses(school)
    assert len(waiting) < len(STEPS) / 2


def check_class(school, teacher, client, classroom):
    teaches = (teacher, classroom) in school.teaches
    sheet = client.get(reverse("reports:csv", args=[classroom.pk]))
    assert sheet.status_code == (200 if teaches else 404)
    rows = list(csv.DictReader(StringIO(sheet.content.decode("utf-8-sig")))) if teaches else []
    for child in school.children + school.erased:
        pages = {
            name: client.get(reverse(name, args=[classroom.pk, child.pk]))
            for name in ("reports:student", "reports:child_pdf", "privacy:export")
        }
        own_rows = [row for row in rows if row["Child"] == child.full_name]
        if not teaches or (classroom, child) not in school.ever:
            assert {page.status_code for page in pages.values()} == {404}
            assert own_rows == []
            continue
        assert {page.status_code for page in pages.values()} == {200}
        assert (
            school.counts(classroom, child)
            == counts_in(skill_cards(pages["reports:student"]))
            == counts_in(" ".join(pages_of(pages["reports:child_pdf"].content)))
            == sums((row["Tried"], row["Right answers"]) for row in own_rows)
        )
        card = client.get(reverse("rosters:student", args=[classroom.pk, child.pk]))
        assert (sign_in_path(child.user) in card.text) == school.is_current(classroom, child)
        check_export(school, teacher, child, pages["privacy:export"].text)


def check_export(school, teacher, child, export):
    for other in school.owners:
        if school.is_current(other, child) and not school.has_now(teacher, child):
            assert f"Written in {other.name}" not in export
            sources = child.evidence.filter(classroom=other).values_list("source", flat=True)
            assert not any(f'"{source}"' in export for source in sources)


def check_family_links(school):
    for path, stay in school.links.items():
        assert Client().get(path).status_code == (200 if stay else 404)


def check_statuses(school):
    for task in school.tasks:
        task.assignment.refresh_from_db()
        finished = [o.student for o in outcomes_of(task.assignment) if o.status == Status.FINISHED]
        counts = task.is_done and task.child in school.children
        assert finished == ([task.child] if counts and not task.evidence & school.voided else [])


def sums(pairs):
    pairs = list(pairs)
    return sum(int(tried) for tried, _ in pairs), sum(int(right) for _, right in pairs)


def counts_in(text):
    return sums((tried, right) for right, tried in re.findall(r"(\d+) of (\d+) right", text))


def skill_cards(page):
    cards = re.findall(r'<section class="card skill.*?</p>', page.text, re.S)
    return words(" ".join(cards))
