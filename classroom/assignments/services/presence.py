"""Noting who is signed in."""

from datetime import timedelta

from django.utils import timezone

from classroom.assignments import news
from classroom.assignments.models import Presence
from classroom.assignments.selectors.presence import RECENTLY
from classroom.rosters.models import User
from classroom.rosters.selectors import own_enrolments

WRITE_EVERY = timedelta(minutes=1)


def arrive(student: User) -> None:
    now = timezone.now()
    seen_at = Presence.objects.filter(pk=student.pk).values_list("seen_at", flat=True).first()
    if seen_at and abs(now - seen_at) < WRITE_EVERY:
        return
    Presence.objects.update_or_create(student_id=student.pk, defaults={"seen_at": now})
    if seen_at is None or now - seen_at > RECENTLY:
        _tell_teachers(student)


def leave(student: User) -> None:
    Presence.objects.filter(pk=student.pk).delete()
    _tell_teachers(student)


def _tell_teachers(student: User) -> None:
    for class_id in own_enrolments(student).values_list("classroom", flat=True):
        news.tell_teachers(class_id)
