"""Set aside work that someone else did in a child's name. `in_force=False` takes that back."""

from datetime import date

from django.http import Http404

from classroom.rosters import selectors as rosters
from classroom.rosters.models import User
from classroom.skills.models import Evidence, Void
from classroom.skills.services import rating
from classroom.skills.signals import voids_changed


def void_match(
    teacher: User, class_id: int, student_id: int, source: str, *, in_force: bool = True
) -> Void:
    """Void all that this child has done, or will do, in one match or puzzle attempt."""
    rosters.taught_enrolment(teacher, class_id, student_id)
    if not Evidence.objects.filter(student=student_id, source=source).exists():
        raise Http404
    return _void(Void(teacher=teacher, student_id=student_id, source=source, in_force=in_force))


def void_day(
    teacher: User, class_id: int, student_id: int, day: date, *, in_force: bool = True
) -> Void:
    """Void all that this child has done so far on one day."""
    rosters.taught_enrolment(teacher, class_id, student_id)
    return _void(Void(teacher=teacher, student_id=student_id, day=day, in_force=in_force))


def _void(void: Void) -> Void:
    with rating.sole_writer():
        void.save()
        rating.rebuild_student(void.student_id)
    voids_changed.send(Void, student_id=void.student_id)
    return void
