"""Asking for the whole class's reports as one PDF."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.common.jobs import enqueue
from classroom.reports import tasks
from classroom.reports.models import ClassPdf
from classroom.reports.scope import Scope, last_day_of
from classroom.rosters.errors import RefusedError
from classroom.rosters.models import Classroom, User
from classroom.rosters.selectors import roster, taught_class

KEPT_FOR = timedelta(days=1)


@transaction.atomic
def request_class_pdf(teacher: User, class_id: int, scope: Scope | None = None) -> ClassPdf:
    """For the last four weeks unless told otherwise. It replaces a file of the same days."""
    classroom = taught_class(teacher, class_id)
    Classroom.objects.select_for_update(no_key=True).get(pk=class_id)
    scope = scope or Scope.ending(classroom, last_day_of(classroom))
    children = list(roster(classroom).values_list("student", flat=True))
    if not children:
        raise RefusedError(_("This class has no children yet."))
    wanted = {"classroom": classroom, "first_day": scope.first, "last_day": scope.last}
    ClassPdf.objects.filter(**wanted).defer("content").delete()
    pdf = ClassPdf.objects.create(expires_at=timezone.now() + KEPT_FOR, **wanted)
    pdf.students.set(children)
    enqueue(tasks.make_class_pdf, pdf.pk)
    return pdf
