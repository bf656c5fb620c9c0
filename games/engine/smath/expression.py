"""Reading a line of tiles as the sides of an equation."""

from dataclasses import dataclass, replace
from itertools import combinations

from games.engine.board import EQUALS, Line, Square
from games.engine.messages import gettext_noop
from games.engine.verdict import Reason, illegal


@dataclass(frozen=True)
class Number:
    value: int
    square: Square
    bracketed: bool = False

    @property
    def squares(self) -> tuple[Square, ...]:
        return (self.square,)


@dataclass(frozen=True)
class Operation:
    sign: str
    left: "Expression"
    right: "Expression"
    square: Square | None
    """The sign's square; None for a product by brackets."""
    bracketed: bool = False

    @property
    def squares(self) -> tuple[Square, ...]:
        """Every tile in it, in reading order."""
        own = () if self.square is None else (self.square,)
        return (*self.left.squares, *own, *self.right.squares)


Expression = Number | Operation


def parse_sides(line: Line) -> tuple[Expression, ...]:
    """One tree a side. Raises `IllegalMoveError` for `malformed` and `ambiguous`."""
    _check_pairs(line)
    return _Parser(line).sides()


def _check_pairs(line: Line) -> None:
    for (first, last), (next_first, next_last) in combinations(line.brackets, 2):
        if (first, last) == (next_first, next_last):
            raise illegal(
                Reason.MALFORMED, gettext_noop("Those tiles need only one pair of brackets.")
            )
        if first < next_first <= last < next_last:
            raise illegal(
                Reason.MALFORMED, gettext_noop("One pair of brackets cannot cut through another.")
            )
    for first, last in line.brackets:
        if not (line.tiles[first].is_number and line.tiles[last].is_number):
            raise illegal(Reason.MALFORMED, gettext_noop("Brackets start and end on a number."))
        if any(tile.face == EQUALS for tile in line.tiles[first:last]):
            raise illegal(Reason.MALFORMED, gettext_noop("Keep the = outside the brackets."))


class _Parser:
    """Recursive descent over the tiles and brackets of a line whose pairs nest properly."""

    def __init__(self, line: Line) -> None:
        # Reversed, so that the next token is the last. An empty token ends the line.
        self.tokens: list[tuple[str, Square]] = [("", line.start)]
        for place in reversed(range(len(line.tiles))):
            square = line.squares[place]
            self.tokens += [(")", square) for _, last in line.brackets if last == place]
            self.tokens.append((line.tiles[place].face, square))
            self.tokens += [("(", square) for first, _ in line.brackets if first == place]

    @property
    def next(self) -> str:
        return self.tokens[-1][0]

    def sides(self) -> tuple[Expression, ...]:
        sides = [self.sum()]
        while self.next == EQUALS:
            self.tokens.pop()
            sides.append(self.sum())
        return tuple(sides)

    def sum(self) -> Expression:
        left = self.product()
        while self.next in ("+", "-"):
            sign, square = self.tokens.pop()
            left = Operation(sign, left, self.product(), square)
        return left

    def product(self) -> Expression:
        left = last = self.factor()
        sign = ""
        while self.next in ("×", "÷", "(") or self.next.isdigit():
            square: Square | None = None
            if self.next in ("×", "÷"):
                sign, square = self.tokens.pop()
            else:
                self.check_product_by_brackets(last, after_division=sign == "÷")
                sign = "×"
            last = self.factor()
            left = Operation(sign, left, last, square)
        return left

    def check_product_by_brackets(self, last: Expression, after_division: bool) -> None:
        if not (last.bracketed or self.next == "("):
            raise illegal(
                Reason.MALFORMED, gettext_noop("Put a sign between two numbers that touch.")
            )
        if after_division:
            template = gettext_noop(
                "That can be read in two ways. Add brackets to show what you divide by."
            )
            raise illegal(Reason.AMBIGUOUS, template)

    def factor(self) -> Expression:
        token, square = self.tokens.pop()
        if token == "(":
            inside = self.sum()
            self.tokens.pop()
            return replace(inside, bracketed=True)
        if not token.isdigit():
            raise illegal(Reason.MALFORMED, gettext_noop("Every sign needs a number on each side."))
        return Number(int(token), square)
