"""Figures ready to show, each with the link to the moves behind it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from classroom.common.signs import local_signs
from classroom.reports.labels import TEACHING_TIPS, fact_text, neighbour_note, percent
from classroom.reports.scope import Scope
from classroom.reports.selectors.classes import Child
from classroom.reports.selectors.moves import board_url, neighbour_of
from classroom.rosters.models import Enrolment
from classroom.skills.labels import MISCONCEPTION_NAMES
from classroom.skills.model.claims import Claim
from classroom.skills.model.profile import Band, Trend
from classroom.skills.selectors.answers import CommonMistake, Tally, WrongNumber
from classroom.skills.selectors.counts import Counts
from games.engine.facts import SIGNS, Fact, Skill


class Share(NamedTuple):
    """So many of so many: right of tried, or used of offered."""

    label: str
    part: int
    whole: int
    url: str
    is_flagged: bool = False
    note: str = ""

    @property
    def percent(self) -> int:
        return percent(self.part / self.whole) if self.whole else 0


@dataclass(frozen=True)
class Cell:
    """One child in one skill."""

    skill: Skill
    band: Band
    chance: float
    trend: Trend | None
    counts: Counts
    needs_help: bool
    url: str
    earlier: date | None = None  # the last answer, if the rating is from before these days
    claim: Claim | None = None  # None for a skill that has no list of facts
    secure_part: Claim | None = None

    @property
    def is_rated(self) -> bool:
        return self.band is not Band.NOT_ENOUGH and bool(self.counts.tried)


@dataclass(frozen=True)
class Mistake:
    name: str
    tip: str
    count: int
    url: str
    children: list[tuple[str, int, str]]  # name, how often, link
    examples: list[tuple[str, str]]  # equation, link


def cell(scope: Scope, child: Child, skill: Skill) -> Cell:
    summary = child.overview.skills[skill]
    return Cell(
        skill=skill,
        band=summary.standing.band,
        chance=summary.standing.chance,
        trend=summary.trend,
        counts=summary.counts,
        needs_help=skill in child.needs,
        url=scope.moves_url(student=child.pk, skill=skill),
        earlier=summary.last_answered if summary.is_earlier else None,
        claim=summary.standing.claim,
        secure_part=summary.standing.secure_part,
    )


def use(scope: Scope, child: Child, skill: Skill, label: str = "") -> Share:
    counts = child.overview.skills[skill].counts
    url = scope.moves_url(student=child.pk, skill=skill, show="offered")
    return Share(label, counts.used, counts.offered, url, skill in child.overview.avoided)


def fact_shares(scope: Scope, tallies: Mapping[Fact, Tally], **filters: object) -> list[Share]:
    return [
        Share(fact_text(fact), right, tried, scope.moves_url(fact, **filters))
        for fact, (tried, right) in tallies.items()
    ]


def hardest_shares(
    scope: Scope,
    tallies: Mapping[Fact, Tally],
    wrong: Mapping[Fact, WrongNumber],
    **filters: object,
) -> list[Share]:
    """Each with the wrong number that was written most often."""
    notes = wrong_notes(wrong)
    shares = zip(tallies, fact_shares(scope, tallies, **filters), strict=True)
    return [share._replace(note=notes.get(fact, "")) for fact, share in shares]


def wrong_notes(wrong: Mapping[Fact, WrongNumber]) -> dict[Fact, str]:
    """Such as "7 × 8 = 54 (54 is 6 × 9)", or "5 → 7" for a step of counting."""
    return {
        fact: _with_note(local_signs(it.text), neighbour_note(fact, it.number))
        if fact.skill in SIGNS
        else fact_text(fact._replace(b=it.number))
        for fact, it in wrong.items()
    }


def mistakes(
    scope: Scope,
    found: list[CommonMistake],
    enrolments: Collection[Enrolment],
    **filters: object,
) -> list[Mistake]:
    names = {enrolment.student_id: enrolment.name for enrolment in enrolments}

    def describe(mistake: CommonMistake) -> Mistake:
        def url(**more: object) -> str:
            return scope.moves_url(None, misconception=mistake.misconception, **filters | more)

        return Mistake(
            name=str(MISCONCEPTION_NAMES[mistake.misconception]),
            tip=str(TEACHING_TIPS[mistake.misconception]),
            count=mistake.count,
            url=url(),
            children=[(names[pk], n, url(student=pk)) for pk, n in mistake.students.items()],
            examples=[
                (
                    _with_note(it.text, neighbour_of(it)),
                    board_url(it, [scope.classroom.pk]) or url(student=it.student_id),
                )
                for it in mistake.examples
            ],
        )

    return [describe(mistake) for mistake in found]


def _with_note(text: str, note: str) -> str:
    return f"{text} ({note})" if note else text
