"""The shape of an expression: its cells, its old brackets and where its last step can lie."""

from typing import NamedTuple

from games.engine.budget import Meter
from games.engine.smath.search.faces import DIVIDE, MINUS, NUMBERS, OPEN, OPERATIONS, PLUS, TIMES

Cells = tuple[int, ...]
Pairs = tuple[tuple[int, int], ...]
"""Old brackets, each as the first cell inside it and the first cell after it."""


class Need(NamedTuple):
    """How many rack tiles a shape takes, and how many of them can be operations."""

    tiles: int
    fewest_signs: int
    most_signs: int


class Cut(NamedTuple):
    """A place for the step that is worked out last."""

    small: "Shape"
    large: "Shape"
    small_is_left: bool
    sign: int
    """The cell between the operands. A product by brackets counts as a laid ×."""


class Shape:
    """Equal shapes are one object, so what is known of it serves every place that it occurs."""

    __slots__ = (
        "cells",
        "cuts",
        "laid_signs",
        "missed",
        "need",
        "only_multiplies",
        "pairs",
        "rank",
        "samples",
        "tables",
    )

    def __init__(self, cells: Cells, pairs: Pairs) -> None:
        self.cells = cells
        self.pairs = pairs
        self.need = _need(cells)
        # Orders the sides of an equation, the simplest first.
        self.rank = (self.need.tiles, len(cells), cells, pairs)
        self.laid_signs = sum(1 for cell in cells if not cell & (OPEN | NUMBERS))
        self.only_multiplies = all(cell & (OPEN | NUMBERS) or cell == TIMES for cell in cells)
        self.cuts: list[Cut] | None = None
        self.tables: dict[int, set[int]] = {}
        self.samples: dict[int, set[int]] = {}
        self.missed: dict[int, set[int]] = {}


def _need(cells: Cells) -> Need:
    tiles = fewest = most = 0
    after_sign = False
    for cell in cells:
        after_sign = bool(cell & OPEN and cell & OPERATIONS) and not after_sign
        if cell & OPEN:
            tiles += 1
            fewest += not cell & NUMBERS
            most += after_sign
    return Need(tiles, fewest, most)


def pairs_within(pairs: Pairs, start: int, end: int) -> Pairs:
    """The pairs that constrain the order of steps between two cells, counted from the first."""
    return tuple(
        (first - start, after - start)
        for first, after in pairs
        if start <= first and after <= end and 1 < after - first < end - start
    )


class Grammar:
    """Makes shapes and cuts them, under one game's rules for brackets."""

    def __init__(self, meter: Meter, *, brackets: bool, implied_times: bool) -> None:
        self.brackets = brackets
        self.implied_times = implied_times
        self._meter = meter
        self._shapes: dict[tuple[Cells, Pairs], Shape | None] = {}

    def __len__(self) -> int:
        return len(self._shapes)

    def forget(self) -> None:
        """Free everything that has been worked out. Shapes still in use stay valid."""
        for shape in self._shapes.values():
            if shape:
                shape.cuts = None
                shape.tables, shape.samples, shape.missed = {}, {}, {}
        self._shapes.clear()

    def shape(self, cells: Cells, pairs: Pairs) -> Shape | None:
        """The shape of these cells, or None if they cannot be an expression."""
        key = (cells, pairs)
        if key not in self._shapes:
            self._meter.spend(6 + len(cells))
            narrowed = self._narrow(cells, pairs)
            if narrowed == cells:
                self._shapes[key] = Shape(cells, pairs)
            else:
                self._shapes[key] = self.shape(narrowed, pairs) if narrowed else None
        return self._shapes[key]

    def pinned(self, shape: Shape, index: int, faces: int) -> Shape | None:
        """The shape with a tile laid on one open cell."""
        cells = shape.cells
        return self.shape((*cells[:index], cells[index] & faces, *cells[index + 1 :]), shape.pairs)

    def cuts(self, shape: Shape) -> list[Cut]:
        """The cuts of a shape, the most uneven first. Mirror images of + and × are left out."""
        if shape.cuts is None:
            cuts: list[Cut] = []
            seen: dict[tuple[Shape, Shape, int], int] = {}
            for left, sign, right in self.steps(shape):
                mirrored = seen.get((right, left, sign & OPEN), 0) & (PLUS | TIMES)
                seen[left, right, sign & OPEN] = sign
                if sign & OPERATIONS & ~mirrored:
                    small_is_left = len(left.cells) < len(right.cells)
                    small, large = (left, right) if small_is_left else (right, left)
                    cuts.append(Cut(small, large, small_is_left, sign & ~mirrored))
            shape.cuts = sorted(cuts, key=lambda cut: len(cut.small.cells))
        return shape.cuts

    def steps(self, shape: Shape) -> list[tuple[Shape, int, Shape]]:
        """Every way to read the shape as `left sign right`."""
        cells, pairs = shape.cells, shape.pairs
        steps = []
        for index in range(1, len(cells)):
            if any(first < index < after for first, after in pairs):
                continue
            for sign, resume, left_signs, right_signs in self._joints(cells, index):
                left = self._part(shape, 0, index, left_signs)
                right = self._part(shape, resume, len(cells), right_signs)
                if left and right:
                    steps.append((left, sign, right))
        self._meter.spend(4 * len(cells) + 6 * len(steps))
        return steps

    def _joints(self, cells: Cells, index: int) -> list[tuple[int, int, int, int]]:
        """Each joint's sign, where its right operand starts, and the signs its operands may hold.

        Without brackets, the order of operations is a limit on the signs within the operands.
        """
        cell = cells[index]
        if self.brackets:
            joints = [(cell & ~NUMBERS, index + 1, OPERATIONS, OPERATIONS)]
        else:
            joints = [
                (cell & (OPEN | PLUS | MINUS), index + 1, OPERATIONS, TIMES | DIVIDE),
                (cell & (OPEN | TIMES | DIVIDE), index + 1, TIMES | DIVIDE, 0),
            ]
        if self.implied_times:
            joints.append((TIMES, index, OPERATIONS, OPERATIONS))
        return [joint for joint in joints if joint[0] & OPERATIONS]

    def _part(self, shape: Shape, start: int, end: int, signs: int) -> Shape | None:
        cells = shape.cells[start:end]
        if signs != OPERATIONS:
            enclosed = {at for first, after in shape.pairs for at in range(first, after)}
            cells = tuple(
                cell if at in enclosed else cell & (OPEN | NUMBERS | signs)
                for at, cell in enumerate(cells, start)
            )
        return self.shape(cells, shape.pairs and pairs_within(shape.pairs, start, end))

    def _narrow(self, cells: Cells, pairs: Pairs) -> Cells | None:
        """Strike from each cell the faces that its place rules out."""
        number, sign = OPEN | NUMBERS, OPEN | OPERATIONS
        if not self.implied_times:
            if len(cells) % 2 == 0:
                return None
            narrowed = [cell & (sign if at % 2 else number) for at, cell in enumerate(cells)]
        else:
            narrowed = [cell & (number | sign) for cell in cells]
            for first, after in ((0, len(cells)), *pairs):
                narrowed[first] &= number
                narrowed[after - 1] &= number
            for at in range(1, len(cells) - 1):
                if not cells[at] & NUMBERS:
                    narrowed[at - 1] &= number
                    narrowed[at + 1] &= number
        return tuple(narrowed) if all(cell & ~OPEN for cell in narrowed) else None
