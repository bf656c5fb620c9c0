"""Working out a side exactly, step by step, and what the options say of each step."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from games.engine.board import Line
from games.engine.options import Options
from games.engine.smath.expression import Expression, Number, Operation, parse_sides
from games.engine.verdict import Reason

_APPLY: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": operator.mul,
    "÷": operator.truediv,
}


@dataclass(frozen=True)
class Step:
    """One operation with its operands' values. `node.squares` are the tiles involved."""

    node: Operation
    left: Fraction
    right: Fraction
    result: Fraction | None
    """None for a division by zero."""

    @property
    def sign(self) -> str:
        return self.node.sign

    @property
    def is_real_fact(self) -> bool:
        """False for × 1, ÷ 1, + 0, - 0, and for a zero that is multiplied or divided."""
        match self.sign:
            case "+":
                return 0 not in (self.left, self.right)
            case "-":
                return self.right != 0
            case "×":
                return not {self.left, self.right} & {0, 1}
            case _:
                return self.left != 0 and self.right not in (0, 1)

    @property
    def text(self) -> str:
        """Such as `7 × 8`, without the result."""
        return f"{_operand(self.left)} {self.sign} {_operand(self.right)}"

    def fault(self, options: Options) -> Reason | None:
        if self.result is None:
            return Reason.DIVISION_BY_ZERO
        if options.whole_numbers and (self.result < 0 or self.result.denominator != 1):
            return Reason.NOT_WHOLE
        swallows = self.sign in ("×", "÷") and self.result == 0
        single = isinstance(self.node.left, Number) and isinstance(self.node.right, Number)
        if options.zero_limit and swallows and not single:
            return Reason.ZERO_LIMIT
        return None


@dataclass(frozen=True)
class Side:
    expression: Expression
    steps: tuple[Step, ...]
    """Operands before the step that uses them, left before right."""
    value: Fraction | None
    """None if the last step divides by zero."""


def evaluate(expression: Expression) -> Side:
    steps: list[Step] = []

    def value(node: Expression) -> Fraction | None:
        if isinstance(node, Number):
            return Fraction(node.value)
        if (left := value(node.left)) is None or (right := value(node.right)) is None:
            return None
        result = None if node.sign == "÷" and right == 0 else _APPLY[node.sign](left, right)
        steps.append(Step(node, left, right, result))
        return result

    total = value(expression)
    return Side(expression, tuple(steps), total)


def work_out(line: Line) -> tuple[Side, ...]:
    """Every side of a line. Raises `IllegalMoveError` for `malformed` and `ambiguous`."""
    return tuple(evaluate(expression) for expression in parse_sides(line))


def _operand(value: Fraction) -> str:
    return str(value) if value >= 0 and value.denominator == 1 else f"({value})"
