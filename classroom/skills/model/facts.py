"""Skills, the facts that exercise them, and a first guess at how hard each fact is."""

import math
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple, Self


class Skill(StrEnum):
    """The values are stored, and a learner's saved state follows this order."""

    ADDITION = "addition"
    SUBTRACTION = "subtraction"
    MULTIPLICATION = "multiplication"
    DIVISION = "division"
    ORDER = "order"
    EQUALS = "equals"
    COUNTING_ON = "counting_on"
    COUNTING_BACK = "counting_back"


OPERATIONS = {
    "+": Skill.ADDITION,
    "-": Skill.SUBTRACTION,
    "×": Skill.MULTIPLICATION,
    "÷": Skill.DIVISION,
}
SIGNS = {skill: sign for sign, skill in OPERATIONS.items()}


class Fact(NamedTuple):
    """One thing to know, such as 7 × 8.

    For an operation, `a` and `b` are its operands; for counting, the number counted from and the
    number reached; for order and equals, the number of signs and the value of the side.
    """

    skill: Skill
    a: int
    b: int

    def canonical(self) -> Self:
        """Return the same fact for 7 × 8 and 8 × 7."""
        if self.skill in (Skill.ADDITION, Skill.MULTIPLICATION) and self.a > self.b:
            return self._replace(a=self.b, b=self.a)
        return self

    @property
    def code(self) -> str:
        """The fact as one stored value, which an index finds in one step."""
        return f"{self.skill} {self.a} {self.b}"

    @classmethod
    def from_code(cls, code: str) -> Self:
        skill, a, b = code.split()
        return cls(Skill(skill), int(a), int(b))

    @property
    def is_trivial(self) -> bool:
        """Whether a rule of 0 or 1 gives the answer, with nothing to work out."""
        match self.skill:
            case Skill.ADDITION:
                return 0 in (self.a, self.b)
            case Skill.SUBTRACTION:
                return self.b in (0, self.a)
            case Skill.MULTIPLICATION:
                return self.a in (0, 1) or self.b in (0, 1)
            case Skill.DIVISION:
                return self.a == 0 or self.b in (1, self.a)
            case _:
                return False


class Observation(NamedTuple):
    """A fact got right or wrong. A weight of 1 is one plain, unaided answer."""

    fact: Fact
    right: bool
    weight: float = 1.0


TRIVIAL_DIFFICULTY = -1.5
TYPICAL_DIFFICULTY = {
    Skill.ADDITION: -0.1,
    Skill.SUBTRACTION: 0.05,
    Skill.MULTIPLICATION: 0.05,
    Skill.DIVISION: 0.1,
    Skill.ORDER: 0.5,
    Skill.EQUALS: 0.0,
    Skill.COUNTING_ON: -0.8,
    Skill.COUNTING_BACK: -0.5,
}
_TYPICAL_PART = 5
_SIZE_EFFECT = 0.55


def first_guess(fact: Fact) -> float:
    """Return a fact's difficulty, in logits, before anyone has tried it: larger is harder."""
    if fact.is_trivial:
        return TRIVIAL_DIFFICULTY
    typical = TYPICAL_DIFFICULTY[fact.skill]
    if fact.skill not in SIGNS:
        return typical
    size = sum(math.log(min(max(abs(part), 1), 20) / _TYPICAL_PART) for part in _parts(fact))
    return typical + _SIZE_EFFECT * size


@lru_cache(maxsize=4096)
def size_of(fact: Fact) -> float:
    """Return how much harder than a typical fact of its skill a fact looks, in logits."""
    return first_guess(fact) - TYPICAL_DIFFICULTY[fact.skill]


def _parts(fact: Fact) -> tuple[int, int]:
    """Return the two small numbers of the fact's family: 7 and 8 for 56 ÷ 8 and for 15 - 8."""
    if fact.skill is Skill.SUBTRACTION:
        return fact.a - fact.b, fact.b
    if fact.skill is Skill.DIVISION and fact.b:
        return fact.a // fact.b, fact.b
    return fact.a, fact.b
