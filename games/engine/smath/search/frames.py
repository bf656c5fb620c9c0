"""A span with its `=` signs placed: a row of sides that must all make one value."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.budget import Meter
from games.engine.smath.search.bounds import Bounds, Gains
from games.engine.smath.search.faces import EQUALS, OPEN
from games.engine.smath.search.lanes import Lane
from games.engine.smath.search.rack import Rack
from games.engine.smath.search.shapes import Grammar, Shape, pairs_within
from games.engine.smath.search.spans import Span, weight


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
    span: Span
    sides: tuple[Side, ...]
    """In reading order."""


class Framer:
    def __init__(self, grammar: Grammar, rack: Rack, bounds: Bounds, meter: Meter) -> None:
        self._grammar, self._bounds, self._meter = grammar, bounds, meter
        self._rack = rack
        self._sides: dict[tuple[Lane, int, int, int], Side | None] = {}

    def frames(self, span: Span) -> list[Frame]:
        """Every way to place the span's new `=` signs, the highest bound first."""
        frames = [
            Frame(span.base + self.gains(sides)[span.tiles], span, sides)
            for sides in self._rows(span, span.start, span.equals)
        ]
        return sorted(frames, key=lambda frame: -frame.bound)

    def gains(self, sides: tuple[Side, ...]) -> Gains:
        cells = [cell for side in sides for cell in side.cells]
        return self._bounds.of_cells(cells, sum(side.shape.need.most_signs for side in sides))

    def _rows(self, span: Span, start: int, equals: int) -> Iterator[tuple[Side, ...]]:
        cells = span.lane.cells
        self._meter.spend(3)
        for end in range(start + 1, span.end - 1):
            if cells[end] & EQUALS:
                new = bool(cells[end] & OPEN)
                room = 0 <= equals - new <= (span.end - end - 2) // 2
                if room and (side := self._side(span, start, end)):
                    for rest in self._rows(span, end + 1, equals - new):
                        yield (side, *rest)
                if not new:
                    return
        if not equals and (side := self._side(span, start, span.end)):
            yield (side,)

    def _side(self, span: Span, start: int, end: int) -> Side | None:
        """None if the squares cannot be an expression, or the rack cannot fill them."""
        lane = span.lane
        key = (lane, start, end, span.multiplier)
        if key not in self._sides:
            self._meter.spend(6)
            self._sides[key] = None
            cells = tuple(cell & ~EQUALS for cell in lane.cells[start:end])
            if shape := self._grammar.shape(cells, pairs_within(lane.pairs, start, end)):
                places = tuple(at for at in range(start, end) if lane.cells[at] & OPEN)
                weighed = tuple(
                    (weight(lane, at, span.multiplier), shape.cells[at - start]) for at in places
                )
                gains = self._bounds.of_cells(weighed, shape.need.most_signs)
                if gains[self._rack.everything] >= 0:
                    self._sides[key] = Side(shape, start, places, weighed, gains)
        return self._sides[key]
