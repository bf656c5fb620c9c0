"""Excusing an absent child."""

from collections.abc import Collection
from datetime import date

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from classroom.assignments import news
from classroom.assignments.models import Assignee, Assignment
from classroom.assignments.selectors.work import locked_assignment
from classroom.rosters.models import User
from puzzles.services import excuses as daily


@transaction.atomic
def excuse(teacher: User, assignment_id: int, student_ids: Collection[int]) -> None:
    """The work no longer counts against these children, and its day breaks no streak."""
    assignment = locked_assignment(teacher, assignment_id)
    day = _day_of(assignment)
    for assignee in assignment.assignees.filter(student__in=student_ids, excused_on=None):
        assignee.excused_on = day
        assignee.save(update_fields=["excused_on"])
        daily.excuse(teacher, assignment.classroom_id, assignee.student_id, day)
    news.tell_everyone(assignment.classroom_id)


@transaction.atomic
def withdraw_excuse(teacher: User, assignment_id: int, student_id: int) -> None:
    assignment = locked_assignment(teacher, assignment_id)
    assignee = assignment.assignees.filter(student=student_id).first()
    if assignee is None or (day := assignee.excused_on) is None:
        return
    assignee.excused_on = None
    assignee.save(update_fields=["excused_on"])
    in_class = Assignee.objects.filter(assignment__classroom=assignment.classroom_id)
    if not in_class.filter(student=student_id, excused_on=day).exists():
        daily.withdraw_excuse(teacher, assignment.classroom_id, student_id, day)
    news.tell_everyone(assignment.classroom_id)


def _day_of(assignment: Assignment) -> date:
    """The day of the lesson; for work done alone, today, or its last day if that has passed."""
    ends = [timezone.now(), assignment.due_at, assignment.closed_at]
    if assignment.kind == Assignment.Kind.CLASSMATES:
        ends.append(assignment.tables.aggregate(first=Min("match__started_at"))["first"])
    moment = max(assignment.opens_at, min(end for end in ends if end))
    return timezone.localdate(moment, assignment.classroom.zone)
