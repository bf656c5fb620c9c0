"""Erases a child or a class for good.

Each app's foreign keys say what goes with them: a child's own rows are deleted, and a seat in
a classmate's game loses its child and stays.
"""

from collections.abc import Iterable

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from classroom.common import journal, realtime
from classroom.privacy import selectors
from classroom.rosters import signals
from classroom.rosters.attempts import PICTURES
from classroom.rosters.errors import RefusedError
from classroom.rosters.models import Classroom, Enrolment, User
from classroom.rosters.services.sign_in import review_access


def erase_student(actor: User, class_id: int, student_id: int) -> None:
    selectors.guarded_enrolment(actor, class_id, student_id)
    if selectors.belongs_to_another_teacher(actor, student_id):
        raise RefusedError(
            _("This child is in another teacher's class too. Ask the administrator to erase them.")
        )
    delete_students([student_id])


def erase_class(actor: User, class_id: int) -> None:
    delete_class(get_object_or_404(selectors.erasable_classes(actor), pk=class_id))


@transaction.atomic
def delete_students(student_ids: Iterable[int]) -> None:
    """For callers that have already decided who may do this."""
    for student_id in student_ids:
        for enrolment in Enrolment.objects.filter(student=student_id, removed_at=None):
            signals.student_left.send(Enrolment, enrolment=enrolment)
        realtime.close_user_sockets(student_id)
        PICTURES.lift(student_id)  # no foreign key leads to these
        User.objects.filter(pk=student_id, role=User.Role.STUDENT).delete()
    # SQLite overwrites deleted rows, but its journal still holds their old pages.
    transaction.on_commit(journal.empty, robust=True)


@transaction.atomic
def delete_class(classroom: Classroom) -> None:
    """For callers that have already decided who may do this."""
    children = set(classroom.enrolments.values_list("student", flat=True))
    kept = list(selectors.shared_children(classroom).values_list("student", flat=True))
    for user_id in [*kept, *classroom.teachings.values_list("teacher", flat=True)]:
        realtime.close_user_sockets(user_id)
    classroom.delete()
    delete_students(sorted(children.difference(kept)))
    review_access(kept)
