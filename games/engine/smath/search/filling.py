"""Filling a frame: first which tiles go to which side, then which tile goes on which square."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.engine.budget import Meter
from games.engine.smath.search.arithmetic import Values
from games.engine.smath.search.bounds import Bounds, Gains
from games.engine.smath.search.faces import NUMBERS, OPERATIONS
from games.engine.smath.search.frames import Frame, Framer
from games.engine.smath.search.rack import Kind
from games.engine.smath.search.shapes import Shape
from games.engine.smath.search.spans import Span
from games.engine.smath.search.tables import Tables

Part = tuple[Shape, int]
"""A side, with the tiles that are still to be laid in it."""


@dataclass
class Window:
    """The scores that are worth finding. The floor rises as moves are found."""

    floor: int
    ceiling: int


class Layout(NamedTuple):
    """A tile on every square, such that some brackets and faces of blanks make the line true."""

    score: int
    sides: dict[int, Shape]
    """By the place at which each starts."""
    tiles: dict[int, Kind]
    """By place."""


class Tools(NamedTuple):
    tables: Tables
    bounds: Bounds
    framer: Framer
    meter: Meter
    required: tuple[int, ...]
    """Masks of rack counters: a move must lay a tile under each of them."""


class _Pin(NamedTuple):
    side: int
    place: int
    weight: int
    before: Gains
    after: Gains
    """For the side's open cells before and after this one is filled."""


class Filler:
    def __init__(self, span: Span, frame: Frame, tools: Tools, window: Window) -> None:
        self._span = span
        self._tools = tools
        self._tables, self._window, self._meter = tools.tables, window, tools.meter
        self._rack = tools.tables.rack
        self._sides = frame.sides
        self._later: dict[int, Gains] = {}

    def layouts(self) -> Iterator[Layout]:
        return self._share((), self._span.tiles, None, self._span.base)

    def _share(
        self, parts: tuple[Part, ...], tiles: int, common: Values | None, bound: int
    ) -> Iterator[Layout]:
        """Give the next side each multiset that keeps a value in common with the sides before."""
        index, window, tables = len(parts), self._window, self._tables
        shape, _, places, _, gains = self._sides[index]
        if (later := self._later.get(index)) is None:
            later = self._later[index] = self._tools.framer.gains(self._sides[index + 1 :])
        subsets = self._rack.subsets(tiles, len(places))
        self._meter.spend(3 + len(subsets) // 6)
        needed = window.floor - bound
        options = [
            (gain, part)
            for part in subsets
            if (gain := gains[part] + later[tiles - part]) >= needed
        ]
        options.sort(reverse=True)
        for gain, part in options:
            if bound + gain < window.floor:
                return
            self._meter.spend(1)
            if common is None or index + 1 < len(self._sides):
                if shared := tables.shared(shape, part, common):
                    given = (*parts, (shape, part))
                    yield from self._share(given, tiles - part, shared, bound + gains[part])
            elif self._has_required(tiles - part) and tables.meets(shape, part, common):
                yield from self._arrange([*parts, (shape, part)], {}, bound + gain)

    def _has_required(self, unused: int) -> bool:
        laid = self._span.tiles - unused
        return all(laid & mask for mask in self._tools.required)

    @cached_property
    def _pins(self) -> list[_Pin]:
        """The open cells, the heaviest first, since those settle the score."""
        pins = []
        for index, side in enumerate(self._sides):
            cells = sorted(zip(side.cells, side.places, strict=True), reverse=True)
            before = side.gains
            for done, ((weight, _), place) in enumerate(cells, start=1):
                rest = [cell for cell, _ in cells[done:]]
                after = self._tools.bounds.of_cells(rest, side.shape.need.most_signs)
                pins.append(_Pin(index, place, weight, before, after))
                before = after
        return sorted(pins, key=lambda pin: -pin.weight)

    def _arrange(self, parts: list[Part], laid: dict[int, Kind], bound: int) -> Iterator[Layout]:
        """Lay one more tile, in each way that leaves the line able to come true."""
        if len(laid) == len(self._pins):
            if bound < self._window.ceiling:
                sides = {side.start: part[0] for side, part in zip(self._sides, parts, strict=True)}
                yield Layout(bound, sides, laid)
            return
        index, place, weight, before, after = self._pins[len(laid)]
        shape, tiles = parts[index]
        elsewhere = bound - before[tiles]
        for kind in self._rack[tiles].kinds:
            self._meter.spend(2)
            rest = tiles - kind.unit
            tighter = elsewhere + weight * kind.points + after[rest]
            for faces in (kind.faces & NUMBERS, kind.faces & OPERATIONS):
                if not faces or tighter < self._window.floor:
                    continue
                pinned = self._tables.grammar.pinned(shape, place - self._sides[index].start, faces)
                if pinned and self._rack.fits(rest, pinned.need):
                    changed = [*parts[:index], (pinned, rest), *parts[index + 1 :]]
                    if self._tables.meets(*self._tables.targets(changed)):
                        yield from self._arrange(changed, laid | {place: kind}, tighter)
