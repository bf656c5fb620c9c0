"""A child's work by day and match, void or not."""

from dataclasses import dataclass, field
from datetime import date, datetime

from django.db.models import Max, Min

from classroom.reports.scope import Scope
from classroom.reports.selectors.moves import MATCH, id_in
from classroom.skills.models import Evidence
from classroom.skills.selectors.voids import voids_in_force


@dataclass(frozen=True)
class PlayedMatch:
    pk: int
    started_at: datetime
    is_void: bool


@dataclass
class WorkDay:
    day: date
    is_void: bool
    has_later_work: bool = False  # since the day was voided
    puzzles: int = 0
    matches: list[PlayedMatch] = field(default_factory=list)


def work_days(scope: Scope, student_id: int) -> list[WorkDay]:
    """The days on which the child worked in this class, the latest first."""
    voids = voids_in_force([student_id])
    void_sources = {void.source for void in voids}
    voided_at = {void.day: void.at for void in voids}
    work = Evidence.objects.filter(scope.period.days, student=student_id, classroom=scope.classroom)
    rows = work.values_list("day", "source").annotate(start=Min("at"), end=Max("at"))
    days: dict[date, WorkDay] = {}
    for day, source, start, end in rows.order_by("-day", "start"):
        found = days.setdefault(day, WorkDay(day, is_void=day in voided_at))
        found.has_later_work |= found.is_void and end > voided_at[day]
        if match_id := id_in(source, MATCH):
            found.matches.append(PlayedMatch(match_id, start, source in void_sources))
        else:
            found.puzzles += 1
    return list(days.values())
