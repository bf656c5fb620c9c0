"""Classes and their teachers."""

from typing import Any

from django.db import transaction

from classroom.rosters import signals
from classroom.rosters.models import Classroom, Teaching, User


@transaction.atomic
def create_class(teacher: User, *, name: str, **choices: Any) -> Classroom:
    classroom = Classroom.objects.create(name=name, is_demo=teacher.is_demo, **choices)
    Teaching.objects.create(classroom=classroom, teacher=teacher, is_owner=True)
    signals.class_saved.send(Classroom, classroom=classroom)
    return classroom
