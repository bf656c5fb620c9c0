"""The stretches of a lane that a move could fill, each with a bound on its score."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from games.engine.budget import Meter
from games.engine.ranking import Query
from games.engine.rules import Rules
from games.engine.smath.search.bounds import Bounds
from games.engine.smath.search.faces import EQUALS, NUMBERS, OPEN, OPERATIONS
from games.engine.smath.search.lanes import Lane
from games.engine.smath.search.rack import BLANK, Rack


class Span(NamedTuple):
    """The squares of a move's line, and how many of the empty ones take what."""

    bound: int
    lane: Lane
    start: int
    end: int
    multiplier: int
    base: int
    """The score if every new tile were worth nothing."""
    laid: int
    """New numbers and operations."""
    equals: int
    """New `=` signs."""
    blank_equals: int
    """How many of those are blanks."""
    tiles: int
    """The rack without those blanks."""


def weight(lane: Lane, place: int, multiplier: int) -> int:
    """What a square adds to a move's score for each point of the tile laid on it."""
    return lane.tile_bonus[place] * multiplier + lane.sideways_weight[place]


class SpanFinder:
    def __init__(
        self, rules: Rules, rack: Rack, bounds: Bounds, query: Query, meter: Meter
    ) -> None:
        self._rules, self._rack, self._bounds, self._meter = rules, rack, bounds, meter
        self._implied_times = rules.options.implied_times
        _, numbers, signs, self._blanks = rack[rack.everything]
        self._blank = rack.unit(BLANK)
        held = len(numbers) + len(signs) + self._blanks
        self._most_tiles = held if query.max_tiles is None else min(held, query.max_tiles)
        self._most_numbers = min(self._most_tiles, len(numbers) + self._blanks)
        self._longest = query.max_length
        self._wants_variants = query.count > 1 or query.ties or query.below is not None

    def spans(self, lane: Lane) -> Iterator[Span]:
        for start, cell in enumerate(lane.cells):
            if cell & NUMBERS and (start == 0 or lane.cells[start - 1] & OPEN):
                self._meter.spend(4)
                for end in self._ends(lane, start):
                    yield from self._fillings(lane, start, end)

    def _ends(self, lane: Lane, start: int) -> Iterator[int]:
        cells = lane.cells
        stop = len(cells) if self._longest is None else min(len(cells), start + self._longest)
        joined, after_number, numbers = False, False, 0
        for place in range(start, stop):
            cell = cells[place]
            # `numbers` is the fewest that the line needs: a sign goes wherever one can.
            if after_number and cell & (OPERATIONS | EQUALS):
                after_number = False
            elif cell & NUMBERS and (self._implied_times or not after_number):
                after_number = True
                numbers += bool(cell & OPEN)
            elif not (self._implied_times and cell & ~OPEN and cells[place - 1] & NUMBERS):
                return
            if numbers > self._most_numbers:
                return
            joined = joined or not cell & OPEN
            can_end = cell & NUMBERS and (after_number or self._implied_times)
            clear = place + 1 == len(cells) or cells[place + 1] & OPEN
            if (
                can_end
                and clear
                and place >= start + 2
                and (joined or lane.start in (start, place))
            ):
                yield place + 1

    def _fillings(self, lane: Lane, start: int, end: int) -> Iterator[Span]:
        """One span for each number of new `=` signs, and of blanks among them."""
        self._meter.spend(8)
        empty = [place for place in range(start, end) if lane.cells[place] & OPEN]
        multiplier = prod(lane.line_bonus[start:end])
        base = multiplier * sum(lane.old_points[start:end]) + sum(lane.sideways_points[start:end])
        fixed = [] if self._implied_times else [at for at in empty if (at - start) % 2 == 0]
        numbers, others = (
            tuple(sorted((weight(lane, at, multiplier) for at in places), reverse=True))
            for places in (fixed, set(empty).difference(fixed))
        )
        old_equals = lane.cells[start:end].count(EQUALS)
        fewest = max(0 if old_equals else 1, len(empty) - self._most_tiles)
        most = min(len(others), (end - start - 1) // 2 - old_equals)
        for equals in range(fewest, most + 1):
            self._meter.spend(3)
            laid, best = len(empty) - equals, others[: len(others) - equals]
            if self._implied_times:
                gains = self._bounds.of_weights((), (), best, (end - start - 1) // 2 - equals)
            else:
                gains = self._bounds.of_weights(numbers, best, (), len(best))
            for blanks in self._blank_equals(laid, equals):
                tiles = self._rack.everything - blanks * self._blank
                least = base + self._rules.rack_bonus(laid + blanks)
                if (gain := gains[tiles]) >= 0:
                    yield Span(
                        least + gain,
                        lane,
                        start,
                        end,
                        multiplier,
                        least,
                        laid,
                        equals,
                        blanks,
                        tiles,
                    )

    def _blank_equals(self, laid: int, equals: int) -> list[int]:
        """A blank is no better than a free `=`, unless it is the only tile or earns the bonus."""
        fewest = 0 if laid else 1
        return [
            blanks
            for blanks in range(fewest, min(self._blanks, equals, self._most_tiles - laid) + 1)
            if blanks == fewest or self._wants_variants or self._rules.rack_bonus(laid + blanks)
        ]
