"""Reads of classes and children, limited to what the acting user may see."""

from collections.abc import Callable
from datetime import date

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from classroom.rosters.models import Classroom, Enrolment, User


def taught_classes(teacher: User) -> QuerySet[Classroom]:
    """Archived ones too: their reports stay readable."""
    return Classroom.objects.filter(teachings__teacher=teacher, teachings__teacher__is_active=True)


def taught_class(teacher: User, class_id: int) -> Classroom:
    return get_object_or_404(taught_classes(teacher), pk=class_id)


def running_class(teacher: User, class_id: int) -> Classroom:
    """A class in which the teacher can still change things."""
    return get_object_or_404(taught_classes(teacher), pk=class_id, archived_at=None)


def roster(classroom: Classroom) -> QuerySet[Enrolment]:
    """The children now in a class that the caller has already been allowed to see."""
    return classroom.enrolments.filter(removed_at=None).select_related("student")


def taught_enrolment(teacher: User, class_id: int, student_id: int) -> Enrolment:
    enrolments = Enrolment.objects.filter(classroom__in=taught_classes(teacher))
    return get_object_or_404(
        enrolments.select_related("student", "classroom"), classroom=class_id, student=student_id
    )


def own_enrolments(student: User) -> QuerySet[Enrolment]:
    """The running classes that a child is in."""
    return Enrolment.objects.filter(
        student=student.pk, removed_at=None, classroom__archived_at=None
    ).select_related("student", "classroom")


def own_enrolment(student: User, class_id: int) -> Enrolment:
    return get_object_or_404(own_enrolments(student), classroom=class_id)


def school_day_test(classroom: Classroom) -> Callable[[date], bool]:
    holidays = list(classroom.holidays.values_list("first_day", "last_day"))

    def is_school_day(day: date) -> bool:
        on_holiday = any(first <= day <= last for first, last in holidays)
        return str(day.isoweekday()) in classroom.school_days and not on_holiday

    return is_school_day
