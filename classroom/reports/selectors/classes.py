"""A class: every child's standing in every skill. Pages and spreadsheets both start here."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from classroom.reports.scope import Scope
from classroom.rosters.models import Enrolment
from classroom.rosters.selectors import roster
from classroom.skills.model.facts import SIGNS, Skill
from classroom.skills.model.profile import Band
from classroom.skills.selectors.ratings import Counts, Overview, SkillSummary, overviews


@dataclass(frozen=True)
class Child:
    enrolment: Enrolment
    overview: Overview

    @property
    def pk(self) -> int:
        return int(self.enrolment.student_id)

    @property
    def name(self) -> str:
        return self.enrolment.student.full_name

    @cached_property
    def needs(self) -> list[Skill]:
        return self.overview.needs

    @cached_property
    def skills(self) -> dict[Skill, SkillSummary]:
        """Those that the child has met."""
        return {
            skill: summary
            for skill, summary in self.overview.skills.items()
            if any(summary.counts) or summary.standing.band is not Band.NOT_ENOUGH
        }


@dataclass(frozen=True)
class Total:
    """The whole class in one skill. `chance` is the mean of the children who have a rating."""

    skill: Skill
    counts: Counts
    chance: float | None


@dataclass(frozen=True)
class ClassReport:
    scope: Scope
    children: list[Child]

    @cached_property
    def by_id(self) -> dict[int, Child]:
        return {child.pk: child for child in self.children}

    @cached_property
    def skills(self) -> list[Skill]:
        """Those that any child has met."""
        return [skill for skill in Skill if any(skill in child.skills for child in self.children)]

    @cached_property
    def totals(self) -> list[Total]:
        return [self._total(skill) for skill in self.skills]

    @cached_property
    def offered(self) -> list[Total]:
        """The operations that some reviewed turn offered."""
        return [total for total in self.totals if total.skill in SIGNS and total.counts.offered]

    def _total(self, skill: Skill) -> Total:
        summaries = [child.overview.skills[skill] for child in self.children]
        counts = Counts(*map(sum, zip(*(it.counts for it in summaries), strict=True)))
        rated = [it.standing.chance for it in summaries if it.standing.band is not Band.NOT_ENOUGH]
        return Total(skill, counts, fmean(rated) if rated else None)


def class_report(scope: Scope) -> ClassReport:
    enrolments = list(roster(scope.classroom))
    found = overviews([enrolment.student_id for enrolment in enrolments], scope.period)
    return ClassReport(scope, [Child(each, found[each.student_id]) for each in enrolments])


def child_in_class(scope: Scope, enrolment: Enrolment) -> Child:
    classmates = list(roster(scope.classroom).values_list("student", flat=True))
    found = overviews([enrolment.student_id], scope.period, classmates=classmates)
    return Child(enrolment, found[enrolment.student_id])
