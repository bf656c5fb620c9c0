"""The invented people whom the tests share."""

from dataclasses import dataclass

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
