"""The fewest brackets that make a tree of steps read as it is meant."""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from games.engine.smath.search.faces import DIVIDE, TIMES


class Form(Enum):
    """How an expression is written, as far as it matters to the step that uses it."""

    NUMBER = auto()
    GROUP = auto()
    """Anything within brackets."""
    SUM = auto()
    """The last step is + or -."""
    PRODUCT = auto()
    CLOSED_PRODUCT = auto()
    """A product that ends with a bracket, so that a number may follow it."""
    QUOTIENT = auto()


class Joint(NamedTuple):
    wraps_left: bool
    wraps_right: bool
    form: Form


@cache
def joint(left: Form, sign: int, right: Form, by_brackets: bool) -> Joint:
    """Which operands of a step need a new pair, and the form that results."""
    if sign not in (TIMES, DIVIDE):
        return Joint(False, right is Form.SUM, Form.SUM)
    # `8 ÷ 2 (2)` is ambiguous, so the quotient is enclosed.
    wraps_left = left is Form.SUM or (by_brackets and left is Form.QUOTIENT)
    closed = wraps_left or left in (Form.GROUP, Form.CLOSED_PRODUCT)
    # Of two numbers that touch, a pair round the right one can serve the next factor too.
    wraps_right = (by_brackets and not closed) if right is Form.NUMBER else right is not Form.GROUP
    if sign == DIVIDE:
        return Joint(wraps_left, wraps_right, Form.QUOTIENT)
    ends_closed = wraps_right or right is Form.GROUP
    return Joint(wraps_left, wraps_right, Form.CLOSED_PRODUCT if ends_closed else Form.PRODUCT)
