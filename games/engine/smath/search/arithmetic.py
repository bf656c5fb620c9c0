"""The four operations on whole sets of values, forwards and backwards."""

from collections.abc import Set
from typing import Protocol

from games.engine.smath.search.faces import MINUS, PLUS, TIMES

Values = Set[int]

PRIME = 2**61 - 1
"""Two different values made from 16 tiles or fewer never agree modulo this: see docs/solver.md."""

_MOST_INVERSES = 100_000


class Arithmetic(Protocol):
    """The solving methods leave out the case in which a zero makes any operand right."""

    steps_a_node: int

    def apply(self, sign: int, left: Values, right: Values) -> set[int]:
        """Every value of `left sign right`."""

    def solve_left(self, sign: int, right: Values, results: Values) -> set[int]:
        """Every x for which `x sign right` is one of the results."""

    def solve_right(self, sign: int, left: Values, results: Values) -> set[int]:
        """Every x for which `left sign x` is one of the results."""


class WholeNumbers:
    """Only steps that give a whole number of 0 or more."""

    steps_a_node = 10

    def apply(self, sign: int, left: Values, right: Values) -> set[int]:
        if sign == PLUS:
            return {a + b for a in left for b in right}
        if sign == MINUS:
            return {a - b for a in left for b in right if a >= b}
        if sign == TIMES:
            return {a * b for a in left for b in right}
        return {a // b for b in right if b for a in left if not a % b}

    def solve_left(self, sign: int, right: Values, results: Values) -> set[int]:
        if sign == PLUS:
            return {r - b for b in right for r in results if r >= b}
        if sign == MINUS:
            return {r + b for b in right for r in results}
        if sign == TIMES:
            return {r // b for b in right if b for r in results if not r % b}
        return {r * b for b in right if b for r in results}

    def solve_right(self, sign: int, left: Values, results: Values) -> set[int]:
        if sign in (PLUS, TIMES):
            return self.solve_left(sign, left, results)
        if sign == MINUS:
            return {a - r for a in left for r in results if a >= r}
        return {a // r for a in left if a for r in results if r and not a % r}


class _Inverses(dict[int, int]):
    def __missing__(self, value: int) -> int:
        if len(self) >= _MOST_INVERSES:
            self.clear()
        inverse = self[value] = pow(value, -1, PRIME)
        return inverse


class Fractions:
    """Fractions and negative numbers, each held as its residue modulo `PRIME`."""

    steps_a_node = 4

    def __init__(self) -> None:
        self._inverses = _Inverses()

    def apply(self, sign: int, left: Values, right: Values) -> set[int]:
        if sign == PLUS:
            return {(a + b) % PRIME for a in left for b in right}
        if sign == MINUS:
            return {(a - b) % PRIME for a in left for b in right}
        factors = right if sign == TIMES else self._inverted(right)
        return {a * b % PRIME for a in left for b in factors}

    def solve_left(self, sign: int, right: Values, results: Values) -> set[int]:
        if sign == PLUS:
            return {(r - b) % PRIME for b in right for r in results}
        if sign == MINUS:
            return {(r + b) % PRIME for b in right for r in results}
        factors = self._inverted(right) if sign == TIMES else right
        return {r * b % PRIME for b in factors if b for r in results}

    def solve_right(self, sign: int, left: Values, results: Values) -> set[int]:
        if sign in (PLUS, TIMES):
            return self.solve_left(sign, left, results)
        if sign == MINUS:
            return {(a - r) % PRIME for a in left for r in results}
        return {a * r % PRIME for r in self._inverted(results) for a in left if a}

    def _inverted(self, values: Values) -> list[int]:
        inverses = self._inverses
        return [inverses[value] for value in values if value]
