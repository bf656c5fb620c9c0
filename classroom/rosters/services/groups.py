"""Named groups of a class's children."""

from collections.abc import Iterable

from django.db import transaction

from classroom.rosters import selectors
from classroom.rosters.models import Group, User


@transaction.atomic
def create_group(teacher: User, class_id: int, *, name: str, student_ids: Iterable[int]) -> Group:
    group = selectors.running_class(teacher, class_id).groups.create(name=name)
    _set_members(group, student_ids)
    return group


@transaction.atomic
def update_group(teacher: User, group_id: int, *, name: str, student_ids: Iterable[int]) -> None:
    group = selectors.running_group(teacher, group_id)
    group.name = name
    group.save(update_fields=["name"])
    _set_members(group, student_ids)


def delete_group(teacher: User, group_id: int) -> None:
    selectors.running_group(teacher, group_id).delete()


def _set_members(group: Group, student_ids: Iterable[int]) -> None:
    members = selectors.roster(group.classroom).filter(student__in=student_ids)
    group.students.set(members.values_list("student", flat=True))
