"""Where children stand, at the end of any period."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from classroom.rosters.models import Student
from classroom.skills.model.avoidance import Use, avoided
from classroom.skills.model.facts import SIGNS, Skill
from classroom.skills.model.learner import Estimate, Learner
from classroom.skills.model.profile import Band, Profile, Standing, Trend
from classroom.skills.model.weakness import weaknesses
from classroom.skills.models import SkillDay, Snapshot
from classroom.skills.selectors.period import ALL_TIME, Period

TREND_DAYS = 28
NEW_SKILL_TREND_DAYS = 7


class Counts(NamedTuple):
    tried: int = 0
    right: int = 0
    offered: int = 0
    used: int = 0


@dataclass(frozen=True)
class SkillSummary:
    standing: Standing
    trend: Trend | None
    counts: Counts


@dataclass(frozen=True)
class Overview:
    """One child: standings at the end of a period, and the counts within it."""

    general: Estimate
    skills: dict[Skill, SkillSummary]
    weakest: Skill | None
    avoided: list[Skill]

    @cached_property
    def needs(self) -> list[Skill]:
        """The skills to practise, the most pressing first."""
        standings = sorted((it.standing for it in self.skills.values()), key=lambda it: it.chance)
        return [
            standing.skill
            for standing in standings
            if standing.band is Band.NEEDS_PRACTICE or standing.skill is self.weakest
        ]


def overviews(
    student_ids: Collection[int], period: Period = ALL_TIME, *, classmates: Collection[int] = ()
) -> dict[int, Overview]:
    """A weakness is judged among classmates, so name those who are not in `student_ids`."""
    now = profiles([*student_ids, *classmates], period.last)
    earlier = _profiles_before(student_ids, period)
    lately = _profiles_lately(student_ids, period)
    counts = _counts(student_ids, period)
    weakest = weaknesses({student: profile.records for student, profile in now.items()})

    def overview(student: int) -> Overview:
        own, then = counts[student], [earlier[student], lately[student]]
        skills = {
            skill: SkillSummary(standing, _trend(then, standing, own[skill]), own[skill])
            for skill, standing in now[student].skills.items()
        }
        uses = {skill: Use(own[skill].offered, own[skill].used) for skill in SIGNS}
        return Overview(now[student].general, skills, weakest[student], avoided(uses))

    return {student: overview(student) for student in student_ids}


def profiles(student_ids: Collection[int], day: date | None = None) -> dict[int, Profile]:
    """Each child at the end of a day, or now."""
    return _profiles(student_ids, _first_snapshot(Period(last=day), "-day"))


def history(
    student_id: int, period: Period = ALL_TIME, *, most: int | None = None
) -> list[tuple[date, Profile]]:
    """A child at the end of each day on which they answered something, oldest first.

    `most` keeps only every so many days, and always the latest.
    """
    snapshots = Snapshot.objects.filter(period.days, student=student_id).order_by("day")
    if most:
        days = list(snapshots.values_list("day", flat=True))
        snapshots = snapshots.filter(day__in=days[:: -(math.ceil(len(days) / most) or 1)])
    return [(day, Profile.from_json(it)) for day, it in snapshots.values_list("day", "profile")]


def daily_counts(student_id: int, period: Period = ALL_TIME) -> dict[tuple[Skill, date], Counts]:
    rows = SkillDay.objects.filter(period.days, student=student_id).order_by("day")
    return {
        (Skill(skill), day): Counts(*counts)
        for skill, day, *counts in rows.values_list("skill", "day", *Counts._fields)
    }


def _trend(then: list[Profile], now: Standing, counts: Counts) -> Trend | None:
    """Other skills move a rating too, so a change is shown only if its own answers agree."""
    trend = next(filter(None, (now.trend_since(it.skills[now.skill]) for it in then)), None)
    support = counts.tried - counts.right if trend is Trend.DOWN else counts.right
    return trend if support or trend is Trend.STEADY else None


def _profiles_before(student_ids: Collection[int], period: Period) -> dict[int, Profile]:
    """Where trends start: just before the period, or else on the child's first day in it."""
    start = period.first or (period.last or timezone.localdate())
    reach = timedelta(days=1 if period.first else TREND_DAYS)
    before = Period(last=max(start, date.min + reach) - reach)
    snapshot = Coalesce(_first_snapshot(before, "-day"), _first_snapshot(period, "day"))
    return _profiles(student_ids, snapshot)


def _profiles_lately(student_ids: Collection[int], period: Period) -> dict[int, Profile]:
    """Where the trend starts for a skill that was too new at the start of the period."""
    reach = timedelta(days=NEW_SKILL_TREND_DAYS)
    return profiles(student_ids, max(period.last or timezone.localdate(), date.min + reach) - reach)


def _first_snapshot(period: Period, order: str) -> Subquery:
    snapshots = Snapshot.objects.filter(period.days, student=OuterRef("pk"))
    return Subquery(snapshots.order_by(order).values("pk")[:1])


def _profiles(student_ids: Collection[int], snapshot: Subquery | Coalesce) -> dict[int, Profile]:
    chosen = Student.objects.filter(pk__in=student_ids).annotate(snapshot=snapshot)
    rows = Snapshot.objects.filter(pk__in=chosen.values("snapshot"))
    found = {pk: Profile.from_json(saved) for pk, saved in rows.values_list("student", "profile")}
    newcomer = Profile.of(Learner())
    return {student: found.get(student, newcomer) for student in student_ids}


def _counts(student_ids: Collection[int], period: Period) -> dict[int, dict[Skill, Counts]]:
    rows = SkillDay.objects.filter(period.days, student__in=student_ids)
    counts: dict[int, dict[Skill, Counts]] = defaultdict(lambda: dict.fromkeys(Skill, Counts()))
    for student, skill, *sums in rows.values_list("student", "skill").annotate(
        *map(Sum, Counts._fields)
    ):
        counts[student][Skill(skill)] = Counts(*sums)
    return counts
