"""The invented people whom the tests share."""

from copy import deepcopy
from dataclasses import dataclass
from itertools import compress

from django.apps import apps
from django.db import connection
from django.utils import timezone
from time_machine import escape_hatch

from classroom.common.statements import places, select
from classroom.rosters.models import Classroom, Student, Teaching, User
from classroom.rosters.services.classes import create_class
from classroom.rosters.services.students import add_student
from classroom.rosters.services.teachers import create_teacher


@dataclass
class Cast:
    administrator: User  # teaches no class
    teacher: User  # owns `classroom`
    colleague: User  # teaches it too
    outsider: User  # owns `other_class`
    classroom: Classroom
    other_class: Classroom
    ana: Student
    ben: Student
    cleo: Student
    dev: Student
    stranger: Student  # in `other_class`


def teacher_named(name, **details):
    email = f"{name.split()[-1]}@school.example"
    return create_teacher(name=name, email=email, **{"password": None, **details})


def create_cast():
    teacher, colleague, outsider = map(teacher_named, ["Ms Abacus", "Mr Bead", "Dr Compass"])
    classroom = create_class(teacher, name="Otters")
    other_class = create_class(outsider, name="Herons")
    Teaching.objects.create(classroom=classroom, teacher=colleague)
    names = [("Ana", "Addend"), ("Ben", "Bracket"), ("Cleo", "Carry"), ("Dev", "Digit")]
    return Cast(
        teacher_named("Mx Root", is_administrator=True),
        teacher,
        colleague,
        outsider,
        classroom,
        other_class,
        *[add_student(teacher, classroom, *name) for name in names],
        add_student(outsider, other_class, "Zed", "Zero"),
    )


_made_on = {}


def copy_of_cast():
    """Inserts the rows that `create_cast` made earlier today, which takes a fifth of the time."""
    if escape_hatch.is_travelling() or _tables_with_rows():
        return create_cast()
    if (today := timezone.now().date()) not in _made_on:
        _made_on[today] = create_cast(), _every_row()
    else:
        with connection.cursor() as cursor:
            for table, rows in _made_on[today][1].items():
                cursor.executemany(f"INSERT INTO {table} VALUES ({places(len(rows[0]))})", rows)
    return deepcopy(_made_on[today][0])


def _every_row():
    return {table: select(f"SELECT * FROM {table}") for table in _tables_with_rows()}


def _tables_with_rows():
    models = apps.get_models(include_auto_created=True)
    tables = sorted({m._meta.db_table for m in models if not m.__module__.startswith("django.")})
    asked = ", ".join(f"EXISTS (SELECT 1 FROM {table})" for table in tables)
    return list(compress(tables, select(f"SELECT {asked}")[0]))
