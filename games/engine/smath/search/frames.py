"""A span with its `=` signs placed: a row of sides that must all make one value."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from games.engine.budget import Meter
from games.engine.smath.search.arithmetic import Values
from games.engine.smath.search.bounds import Bounds, Gains
from games.engine.smath.search.faces import EQUALS, OPEN
from games.engine.smath.search.lanes import Lane
from games.engine.smath.search.shapes import Shape, pairs_within
from games.engine.smath.search.spans import Span
from games.engine.smath.search.tables import Tables, TooLargeError

_SHORT_SIDE = 3
"""Sides with at most this many open cells are checked against each other while framing."""
_NODES_REMEMBERED = 5_000_000
"""Frames and bounds are forgotten after this much work, so a long search does not grow."""
_RANK = attrgetter("rank")


class Side(NamedTuple):
    shape: Shape
    start: int
    places: tuple[int, ...]
    """Where its open cells are in the lane."""
    cells: tuple[tuple[int, int], ...]
    """The weight and the faces of each of them."""
    gains: Gains


class Frame(NamedTuple):
    bound: int
    sides: tuple[Side, ...]
    """The simplest first: those leave the fewest values for the others to reach."""


class Framer:
    def __init__(self, tables: Tables, bounds: Bounds, meter: Meter) -> None:
        self._tables, self._bounds, self._meter = tables, bounds, meter
        self._rack = tables.rack
        self._shapes: dict[tuple[Lane, int, int], Shape | None] = {}
        self._sides: dict[tuple[Lane, int, Shape, int], Side] = {}
        self._agreements: dict[tuple[Shape, ...], bool] = {}
        self._frames: dict[Span, list[Frame]] = {}
        self._forget_at = _NODES_REMEMBERED

    def frames(self, span: Span) -> list[Frame]:
        """Every way to place the span's new `=` signs, the highest bound first."""
        if (frames := self._frames.get(span)) is not None:
            return frames
        if self._meter.nodes > self._forget_at:
            self._forget()
        frames = []
        for row in self._rows(span, span.start, span.equals, ()):
            self._meter.spend(4)
            row.sort(key=lambda placed: placed[0].rank)
            sides = tuple(self._side(span, *placed) for placed in row)
            frames.append(Frame(span.base + self.gains(sides)[span.tiles], sides))
        frames.sort(key=lambda frame: -frame.bound)
        self._frames[span] = frames
        return frames

    def gains(self, sides: tuple[Side, ...]) -> Gains:
        if len(sides) == 1:
            return sides[0].gains
        cells = [cell for side in sides for cell in side.cells]
        return self._bounds.of_cells(cells, sum(side.shape.need.most_signs for side in sides))

    def _forget(self) -> None:
        self._forget_at = self._meter.nodes + _NODES_REMEMBERED
        for known in (self._shapes, self._sides, self._agreements, self._frames):
            known.clear()
        self._bounds.forget()

    def _rows(
        self, span: Span, start: int, equals: int, short: tuple[Shape, ...]
    ) -> list[list[tuple[Shape, int]]]:
        """The shape and start of each side from `start` on, given the short sides before it."""
        self._meter.spend(3)
        rows = []
        for end, left in self._ends(span, start, equals):
            if not (shape := self._shape(span.lane, start, end)):
                continue
            shapes = short
            if shape.need.tiles <= _SHORT_SIDE and end - start <= 2 * _SHORT_SIDE:
                shapes = tuple(sorted((*short, shape), key=_RANK))
                if not self._can_agree(shapes):
                    continue
            rests: list[list[tuple[Shape, int]]] = (
                [[]] if end == span.end else self._rows(span, end + 1, left, shapes)
            )
            for rest in rests:
                rows.append([(shape, start), *rest])
        return rows

    def _ends(self, span: Span, start: int, equals: int) -> Iterator[tuple[int, int]]:
        """Where a side can end, and how many new `=` signs are then left to place."""
        cells = span.lane.cells
        for end in range(start + 1, span.end - 1):
            if cells[end] == EQUALS:
                yield end, equals
                return
            if cells[end] & EQUALS and 0 <= equals - 1 <= (span.end - end - 2) // 2:
                yield end, equals - 1
        if not equals:
            yield span.end, 0

    def _shape(self, lane: Lane, start: int, end: int) -> Shape | None:
        """None if the squares cannot be an expression, or the rack has too few signs for it."""
        key = (lane, start, end)
        if key not in self._shapes:
            self._meter.spend(3)
            cells = tuple([cell & ~EQUALS for cell in lane.cells[start:end]])
            shape = self._tables.grammar.shape(cells, pairs_within(lane.pairs, start, end))
            _, _, signs, blanks = self._rack[self._rack.everything]
            fits = shape and shape.need.fewest_signs <= len(signs) + blanks
            self._shapes[key] = shape if fits else None
        return self._shapes[key]

    def _side(self, span: Span, shape: Shape, start: int) -> Side:
        key = (span.lane, span.multiplier, shape, start)
        if key not in self._sides:
            self._meter.spend(5)
            weights = span.lane.weights(span.multiplier)
            places = tuple(at for at, cell in enumerate(shape.cells, start) if cell & OPEN)
            cells = tuple((weights[at], shape.cells[at - start]) for at in places)
            gains = self._bounds.of_cells(cells, shape.need.most_signs)
            self._sides[key] = Side(shape, start, places, cells, gains)
        return self._sides[key]

    def _can_agree(self, shapes: tuple[Shape, ...]) -> bool:
        """Whether the rack can give these sides one value. Most frames fail here, unsearched."""
        self._meter.spend(2)
        if shapes not in self._agreements:
            try:
                self._agreements[shapes] = self._agree(shapes, self._rack.everything, None)
            except TooLargeError:
                self._agreements[shapes] = True
        return self._agreements[shapes]

    def _agree(self, shapes: tuple[Shape, ...], tiles: int, common: Values | None) -> bool:
        if not shapes:
            return True
        shape = shapes[0]
        for part in self._rack.subsets(tiles, shape.need.tiles):
            self._meter.spend(1)
            shared = self._rack.fits(part, shape.need) and self._tables.shared(shape, part, common)
            if shared and self._agree(shapes[1:], tiles - part, shared):
                return True
        return False
