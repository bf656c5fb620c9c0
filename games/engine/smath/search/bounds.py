"""The most that a multiset of tiles can score on some open cells."""

from collections.abc import Iterable
from operator import mul

from games.engine.budget import Meter
from games.engine.smath.search.faces import NUMBERS, OPERATIONS
from games.engine.smath.search.rack import Rack

IMPOSSIBLE = -(10**6)
"""The gain of tiles that cannot fill the cells. It sinks any sum below every score."""

Weights = tuple[int, ...]
"""What each of some cells scores for a point of its tile, falling."""


class Gains(dict[int, int]):
    """Maps a multiset to the most that some of it adds to the score by filling these cells.

    The best tiles go on the best cells. Where every cell is known to take a number or known to
    take a sign, some order of the tiles reaches the bound.
    """

    def __init__(
        self, rack: Rack, meter: Meter, cells: tuple[Weights, Weights, Weights], most_signs: int
    ) -> None:
        self._rack, self._meter = rack, meter
        self._numbers, self._signs, either = cells
        self._mixed = either and sorted((*self._numbers, *self._signs, *either), reverse=True)
        self._most_signs = most_signs

    def __missing__(self, tiles: int) -> int:
        self._meter.spend(2)
        _, numbers, signs, blanks = self._rack[tiles]
        short = max(0, len(self._numbers) - len(numbers)) + max(0, len(self._signs) - len(signs))
        if short > blanks:
            gain = IMPOSSIBLE
        elif self._mixed:
            usable = sorted(numbers + signs[: self._most_signs], reverse=True)
            enough = len(usable) + blanks >= len(self._mixed)
            gain = sum(map(mul, self._mixed, usable)) if enough else IMPOSSIBLE
        else:
            gain = sum(map(mul, self._numbers, numbers)) + sum(map(mul, self._signs, signs))
        self[tiles] = gain
        return gain


class Bounds:
    """Hands out one `Gains` for all groups of cells that weigh the same."""

    def __init__(self, rack: Rack, meter: Meter) -> None:
        self._rack, self._meter = rack, meter
        self._gains: dict[tuple[Weights, Weights, Weights, int], Gains] = {}

    def forget(self) -> None:
        self._gains.clear()

    def of_weights(
        self, numbers: Weights, signs: Weights, either: Weights, most_signs: int
    ) -> Gains:
        key = (numbers, signs, either, most_signs)
        gains = self._gains.get(key)
        if gains is None:
            self._meter.spend(3)
            gains = self._gains[key] = Gains(self._rack, self._meter, key[:3], most_signs)
        return gains

    def of_cells(self, cells: Iterable[tuple[int, int]], most_signs: int) -> Gains:
        """For open cells, each given as its weight and its faces."""
        numbers, signs, either = [], [], []
        for weight, cell in sorted(cells, reverse=True):
            if not cell & OPERATIONS:
                numbers.append(weight)
            elif not cell & NUMBERS:
                signs.append(weight)
            else:
                either.append(weight)
        self._meter.spend(4)
        return self.of_weights(tuple(numbers), tuple(signs), tuple(either), most_signs)
