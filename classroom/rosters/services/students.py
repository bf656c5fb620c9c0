"""The children of a class."""

from django.contrib.auth.hashers import make_password
from django.db import transaction

from classroom.rosters import selectors
from classroom.rosters.models import Classroom, Enrolment, Student, User


@transaction.atomic
def add_student(
    teacher: User, classroom: Classroom, given_name: str, family_name: str = ""
) -> Student:
    selectors.running_class(teacher, classroom.pk)
    user = User.objects.create(
        role=User.Role.STUDENT, password=make_password(None), is_demo=classroom.is_demo
    )
    student = Student.objects.create(user=user, given_name=given_name, family_name=family_name)
    Enrolment.objects.create(classroom=classroom, student=student, icon=str(student.pk))
    return student
