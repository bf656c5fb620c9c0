"""Sets of faces as bit masks. Bit n is the number n, and the signs follow the numbers."""

from functools import cache

NUMBERS = (1 << 13) - 1
PLUS, MINUS, TIMES, DIVIDE, EQUALS = (1 << bit for bit in range(13, 18))
OPERATIONS = PLUS | MINUS | TIMES | DIVIDE
OPEN = 1 << 18
"""Marks a cell that still waits for a rack tile. A cell is the mask of what it may show."""

MASK = {str(number): 1 << number for number in range(13)} | {
    "+": PLUS,
    "-": MINUS,
    "×": TIMES,
    "÷": DIVIDE,
    "=": EQUALS,
}
FACE = {mask: face for face, mask in MASK.items()}


@cache
def numbers_in(mask: int) -> frozenset[int]:
    return frozenset(number for number in range(13) if mask >> number & 1)


@cache
def operations_in(mask: int) -> tuple[int, ...]:
    return tuple(sign for sign in (PLUS, MINUS, TIMES, DIVIDE) if mask & sign)
