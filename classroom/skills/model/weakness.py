"""Name the one operation that lags behind a child's others, and only when chance cannot explain it.

Two accounts of the child's latest answers compete: one level for all the operations, or a level
of its own for the lowest. The second must fit far better, and the gap must matter.
"""

import math
from collections.abc import Hashable, Mapping
from statistics import fmean
from typing import NamedTuple, TypeVar

from classroom.skills.model.facts import SIGNS, Skill
from classroom.skills.model.learner import START_LEVEL, Record
from classroom.skills.model.logistic import chance, damping

SMALLEST_GAP = 0.8
STANDARD_ERRORS_NEEDED = 2.3
ANSWERS_NEEDED = 10
# A group's usual gap is shrunk as if this many more children had shown none.
_IMAGINED_PEERS = 6
_ROUNDS = 4
_LEVEL_PRECISION = 0.05

Child = TypeVar("Child", bound=Hashable)


class _Sample(NamedTuple):
    answers: float
    right: float
    difficulty: float
    slope: float

    def expected(self, level: float) -> float:
        return min(max(chance((level - self.difficulty) * self.slope), 1e-9), 1 - 1e-9)

    def harder(self, by: float) -> "_Sample":
        return _Sample(self.answers, self.right, self.difficulty + by, self.slope)

    def own_level(self) -> float:
        odds = (self.right + 0.5) / (self.answers - self.right + 0.5)
        return self.difficulty + math.log(odds) / self.slope


def weaknesses(group: Mapping[Child, Mapping[Skill, Record]]) -> dict[Child, Skill | None]:
    """Judge a group together: an operation that is harder for all is nobody's own weakness."""
    samples = {child: _samples(records) for child, records in group.items()}
    usual = dict.fromkeys(SIGNS, 0.0)
    named = {child: _weakest(own, usual) for child, own in samples.items()}
    for _ in range(_ROUNDS):
        usual = _usual_gaps([_without(own, named[child]) for child, own in samples.items()], usual)
        before, named = named, {child: _weakest(own, usual) for child, own in samples.items()}
        if named == before:
            break
    return named


def _samples(records: Mapping[Skill, Record]) -> dict[Skill, _Sample]:
    return {s: _sample(records[s]) for s in SIGNS if records[s].answers >= ANSWERS_NEEDED}


def _sample(record: Record) -> _Sample:
    difficulty = record.difficulty / record.answers
    variance = record.difficulty_squared / record.answers - difficulty**2
    return _Sample(record.answers, record.right, difficulty, damping(variance))


def _without(samples: dict[Skill, _Sample], left_out: Skill | None) -> dict[Skill, _Sample]:
    return {skill: sample for skill, sample in samples.items() if skill is not left_out}


def _usual_gaps(group: list[dict[Skill, _Sample]], usual: dict[Skill, float]) -> dict[Skill, float]:
    """Refine by how much each operation usually trails a child's overall level."""
    gaps: dict[Skill, list[float]] = {skill: [0.0] * _IMAGINED_PEERS for skill in SIGNS}
    for samples in group:
        if len(samples) > 1:
            levels = {skill: sample.own_level() for skill, sample in samples.items()}
            overall = fmean(level + usual[skill] for skill, level in levels.items())
            for skill, level in levels.items():
                gaps[skill].append(overall - level)
    return {skill: fmean(values) for skill, values in gaps.items()}


def _weakest(samples: dict[Skill, _Sample], usual: dict[Skill, float]) -> Skill | None:
    if len(samples) < 2:
        return None
    even = {skill: sample.harder(usual[skill]) for skill, sample in samples.items()}
    lowest = min(even, key=lambda skill: even[skill].own_level())
    own, rest = even[lowest], list(_without(even, lowest).values())
    if fmean(sample.own_level() for sample in rest) - own.own_level() < SMALLEST_GAP:
        return None
    gain = _best_fit([own]) + _best_fit(rest) - _best_fit([own, *rest])
    return lowest if 2 * gain >= STANDARD_ERRORS_NEEDED**2 else None


def _best_fit(samples: list[_Sample]) -> float:
    """Return the log-likelihood of the samples at the one level that suits them best."""
    level = fmean(sample.own_level() for sample in samples)
    for _ in range(3):
        slope, curvature = (START_LEVEL - level) * _LEVEL_PRECISION, _LEVEL_PRECISION
        for sample in samples:
            expected = sample.expected(level)
            slope += sample.slope * (sample.right - sample.answers * expected)
            curvature += sample.slope**2 * sample.answers * expected * (1 - expected)
        level += min(max(slope / curvature, -1), 1)
    return sum(
        sample.right * math.log(sample.expected(level))
        + (sample.answers - sample.right) * math.log(1 - sample.expected(level))
        for sample in samples
    )
