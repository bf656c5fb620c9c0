"""How long each dashboard takes, for 30 simulated children with a year of evidence, on SQLite.

python -m benchmarks.dashboards [--classes N]

One child's year is really rated. Its rows are then copied to every child, interleaved as a
class's rows would be. A time is the median of whole requests, middleware and template included.
"""

import argparse
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from statistics import median

from django.db import connection, transaction
from django.db.models import F, Max, Model
from django.test import Client
from django.urls import reverse
from django.utils import timezone

import benchmarks.scratch_site  # noqa: F401
from benchmarks.simulated_year import fill_year
from classroom.assignments.models import Assignment
from classroom.assignments.services import seating, work
from classroom.reports.scope import Scope
from classroom.rosters.models import Classroom, Student, User
from classroom.rosters.services.classes import create_class
from classroom.rosters.services.students import add_student
from classroom.rosters.services.teachers import create_teacher
from classroom.site import interpreter
from classroom.skills.models import Answer, Evidence, Opportunity, SkillDay, Snapshot
from classroom.skills.services.rating import rate_backlog

CHILDREN = 30
ROWS_A_CHILD = 5000
ASSIGNMENTS = 72  # two a week
ROUNDS = 5
REPEATS = 3


def copy_year(original: Student, classroom: Classroom, last_lesson: Assignment | None) -> None:
    """The last day's evidence becomes that of the lesson's real matches."""
    first_id = Evidence.objects.aggregate(top=Max("pk"))["top"]
    last_day = original.evidence.aggregate(last=Max("day"))["last"]
    first_child = min(classroom.enrolments.values_list("student", flat=True))
    place = f"(child.student_id - {first_child})"
    match = "CAST(julianday(own.day) AS INTEGER) * 1000 + child.student_id / 2"
    if last_lesson:
        real = f"{last_lesson.tables.all()[0].match_id} + {place} / 2"
        match = f"CASE WHEN own.day = '{last_day}' THEN {real} ELSE {match} END"
    evidence_id = f"{first_id} + own.{{}} * {CHILDREN} + {place}"
    own_columns = {
        "id": evidence_id.format("id"),
        "key": f"'copy:' || ({evidence_id.format('id')})",
        "classroom_id": "child.classroom_id",
        "source": f"'match:' || ({match})",
    }
    _copy(Evidence, original, classroom, own_columns)
    for model in (Answer, Opportunity, SkillDay, Snapshot):
        changes = {"id": "NULL", "evidence_id": evidence_id.format("evidence_id")}
        _copy(model, original, classroom, changes)


def _copy(
    model: type[Model], original: Student, classroom: Classroom, changes: dict[str, str]
) -> None:
    changes = changes | {"student_id": "child.student_id"}
    table, columns = model._meta.db_table, [str(it.column) for it in model._meta.concrete_fields]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changes.get(column, f'own."{column}"') for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"CREATE TEMP TABLE IF NOT EXISTS original_{table} AS"
            f" SELECT * FROM {table} WHERE student_id = {original.pk} ORDER BY id"
        )
        cursor.execute(
            f"INSERT INTO {table} ({names}) SELECT {values} FROM original_{table} own"
            f" CROSS JOIN rosters_enrolment child WHERE child.classroom_id = {classroom.pk}"
        )


def new_class(teacher: User, size: int) -> tuple[Classroom, list[Student]]:
    classroom = create_class(teacher, name="Otters")
    return classroom, [add_student(teacher, classroom, f"Child {n}") for n in range(size)]


def set_a_year_of_work(teacher: User, classroom: Classroom, children: list[Student]) -> Assignment:
    """Returns the last assignment, which is seated."""
    for number in range(ASSIGNMENTS, 0, -1):
        opens_at = timezone.now() - timedelta(days=3.5 * number)
        draft = Assignment(classroom=classroom, game="smath", preset="add", opens_at=opens_at)
        lesson = work.create_assignment(teacher, draft)
    seating.start_games(teacher, lesson.pk, [child.pk for child in children])
    earlier = classroom.assignments.exclude(pk=lesson.pk)
    earlier.update(closed_at=F("opens_at") + timedelta(days=1))
    return lesson


def measure(person: User, path: str, databases: list[Path]) -> list[float]:
    """The median milliseconds on each database. They take turns, to share the machine's noise."""
    times: dict[Path, list[float]] = {database: [] for database in databases}
    for database in databases * ROUNDS:
        connection.close()
        connection.settings_dict["NAME"] = database
        client = Client(HTTP_HOST="127.0.0.1")
        client.force_login(person)
        client.get(path)  # a server's connections are not new
        for _ in range(REPEATS):
            began = time.perf_counter()
            assert client.get(path).status_code == 200
            times[database].append(1000 * (time.perf_counter() - began))
    return [median(each) for each in times.values()]


def pages(teacher: User, lesson: Assignment, child: Student) -> dict[str, tuple[User, str]]:
    classroom = lesson.classroom
    year = Scope.ending(classroom, classroom.today(), 365)
    of_class = reverse("reports:class", args=[classroom.pk])
    of_child = reverse("reports:student", args=[classroom.pk, child.pk])
    return {
        "Class, 4 weeks": (teacher, of_class),
        "Class, a year": (teacher, f"{of_class}?{year.query}"),
        "Student, 4 weeks": (teacher, of_child),
        "Student, a year": (teacher, f"{of_child}?{year.query}"),
        "Assignment": (teacher, reverse("reports:assignment", args=[lesson.pk])),
        "Child's own page": (child.user, reverse("reports:mine")),
        "Moves behind a cell, a year": (
            teacher,
            year.moves_url(student=child.pk, skill="division"),
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=10)
    classes = parser.parse_args().classes
    interpreter.tune()  # as `serve` does
    teacher = create_teacher(name="Ms Abacus", email="abacus@school.example", password=None)
    alone, (original,) = new_class(teacher, 1)
    fill_year(alone, [original], ROWS_A_CHILD)
    rate_backlog()
    classroom, children = new_class(teacher, CHILDREN)
    lesson = set_a_year_of_work(teacher, classroom, children)
    with quick_writes():
        copy_year(original, classroom, lesson)
    whole = Path(connection.settings_dict["NAME"])
    databases = [Path(shutil.copy(whole, whole.with_stem("one class"))), whole]
    paths = pages(teacher, lesson, children[0])
    for _ in range(classes - 1):
        with quick_writes():
            copy_year(original, new_class(teacher, CHILDREN)[0], None)
    print(f"{classroom.evidence.count():,} rows in the class, {Evidence.objects.count():,} in all")
    print(f"{'ms':30}{'1 class':>14}{f'{classes} classes':>14}{'ratio':>8}")
    for name, page in paths.items():
        one, many = measure(*page, databases)
        print(f"{name:30}{one:14.0f}{many:14.0f}{many / one:8.2f}")


@contextmanager
def quick_writes() -> Iterator[None]:
    """Afterwards the connection is opened anew, with the product's own settings."""
    with connection.cursor() as cursor:
        for setting in ("cache_size=-300000", "journal_mode=OFF", "synchronous=OFF"):
            cursor.execute(f"PRAGMA {setting}")
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield
    connection.close()


if __name__ == "__main__":
    main()
