"""The children of a class."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.common import realtime
from classroom.rosters import selectors, signals
from classroom.rosters.errors import RefusedError
from classroom.rosters.models import Classroom, Enrolment, Student, User
from classroom.rosters.pictures import ICONS
from classroom.rosters.services.sign_in import review_access

LARGEST_CLASS = len(ICONS)


def locked_class(teacher: User, class_id: int) -> Classroom:
    """The running class, whose roster nobody else can change until this transaction ends."""
    selectors.running_class(teacher, class_id)
    # Asked again, since it may have been archived during the wait for the lock.
    return get_object_or_404(Classroom.objects.select_for_update(), pk=class_id, archived_at=None)


def too_large() -> str:
    return _("A class can hold at most %(count)d children.") % {"count": LARGEST_CLASS}


@transaction.atomic
def add_student(
    teacher: User, classroom: Classroom, given_name: str, family_name: str = "", school_id: str = ""
) -> Student:
    classroom = locked_class(teacher, classroom.pk)
    user = User.objects.create(
        role=User.Role.STUDENT,
        password=make_password(None),
        language=classroom.language,
        is_demo=classroom.is_demo,
    )
    student = Student.objects.create(
        user=user, given_name=given_name, family_name=family_name, school_id=school_id
    )
    enrolment = classroom.enrolments.create(student=student, icon=_free_icon(classroom))
    signals.student_joined.send(Enrolment, enrolment=enrolment)
    return student


def enrol(classroom: Classroom, student: Student) -> None:
    """Puts a known child in a locked class, with the icon that they know if it is free."""
    if selectors.roster(classroom).filter(student=student).exists():
        return
    usual = student.enrolments.order_by("-joined_at").values_list("icon", flat=True)
    icon = _free_icon(classroom, preferred=usual)
    earlier = classroom.enrolments.filter(student=student).values_list("removed_at", flat=True)
    away_since = earlier.first()
    enrolment, _created = classroom.enrolments.update_or_create(
        student=student, defaults={"icon": icon, "removed_at": None}
    )
    review_access([student.pk])
    signals.student_joined.send(Enrolment, enrolment=enrolment, away_since=away_since)


def _free_icon(classroom: Classroom, preferred: Iterable[str] = ()) -> str:
    held = list(classroom.enrolments.values_list("icon", "removed_at"))
    ever_used = {icon for icon, _removed_at in held}
    in_use = {icon for icon, removed_at in held if removed_at is None}
    # A removed child's icon is given away last, since the child may come back.
    for icon in (*preferred, *sorted(ICONS, key=ever_used.__contains__)):
        if icon not in in_use:
            return icon
    raise RefusedError(too_large())


@transaction.atomic
def update_student(
    teacher: User, class_id: int, student_id: int, *, icon: str, **details: Any
) -> None:
    classroom = locked_class(teacher, class_id)
    enrolment = selectors.running_enrolment(teacher, class_id, student_id)
    others = selectors.roster(classroom).exclude(pk=enrolment.pk)
    if others.filter(icon=icon).exists():
        raise RefusedError(_("Another child in the class has that icon."))
    if details.get("school_id") and others.filter(student__school_id=details["school_id"]).exists():
        raise RefusedError(_("Another child in the class has that id."))
    Enrolment.objects.filter(pk=enrolment.pk).update(icon=icon)
    Student.objects.filter(pk=student_id).update(**details)


@transaction.atomic
def remove_students(teacher: User, class_id: int, student_ids: Iterable[int]) -> None:
    """Their work is kept, and `restore_student` brings them back."""
    classroom = locked_class(teacher, class_id)
    for enrolment in selectors.roster(classroom).filter(student__in=student_ids):
        enrolment.removed_at = timezone.now()
        enrolment.save(update_fields=["removed_at"])
        enrolment.student.groups.remove(*classroom.groups.all())
        signals.student_left.send(Enrolment, enrolment=enrolment)
        review_access([enrolment.student_id])
        realtime.close_user_sockets(enrolment.student_id)


@transaction.atomic
def restore_student(teacher: User, class_id: int, student_id: int) -> None:
    classroom = locked_class(teacher, class_id)
    enrol(classroom, get_object_or_404(classroom.enrolments, student=student_id).student)


@transaction.atomic
def share_students(
    teacher: User, class_id: int, student_ids: Iterable[int], target_id: int
) -> None:
    """Adds the children to a second class. Each keeps one card and one history."""
    source = selectors.taught_class(teacher, class_id)
    target = locked_class(teacher, target_id)
    if source == target:
        raise RefusedError(_("Choose another class."))
    for enrolment in selectors.roster(source).filter(student__in=student_ids):
        enrol(target, enrolment.student)


@transaction.atomic
def move_students(teacher: User, class_id: int, student_ids: list[int], target_id: int) -> None:
    """An archived class keeps its list, so that its reports still read as they did."""
    share_students(teacher, class_id, student_ids, target_id)
    if not selectors.taught_class(teacher, class_id).archived_at:
        remove_students(teacher, class_id, student_ids)
