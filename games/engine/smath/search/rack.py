"""Parts of a rack as multisets, each packed into one integer with a counter for each kind."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.engine.budget import Meter
from games.engine.smath.search.faces import MASK, OPERATIONS
from games.engine.smath.search.shapes import Need

BLANK = "?"


class Kind(NamedTuple):
    tile: str
    faces: int
    points: int
    unit: int
    """The multiset of one such tile. Multisets add and subtract as integers."""
    counter: int
    """The bits that count such tiles."""

    def copies(self, tiles: int) -> int:
        return (tiles & self.counter) // self.unit


class Contents(NamedTuple):
    kinds: tuple[Kind, ...]
    """The kinds present, the most valuable first."""
    numbers: tuple[int, ...]
    """The points of each number tile, falling."""
    signs: tuple[int, ...]
    """The points of each operation tile, falling."""
    blanks: int


class Rack(dict[int, Contents]):
    """Maps each multiset to its contents, working them out when first asked."""

    def __init__(
        self, tiles: Sequence[str], points: Mapping[str, int], in_play: int, meter: Meter
    ) -> None:
        self._meter = meter
        self.kinds: list[Kind] = []
        self.everything = 0
        self.faces = 0
        unit = 1
        counts = Counter(tiles)
        for tile in sorted(counts, key=lambda tile: (-points[tile], tile)):
            if faces := in_play if tile == BLANK else MASK[tile] & in_play:
                above = unit << counts[tile].bit_length()
                self.kinds.append(Kind(tile, faces, points[tile], unit, above - unit))
                self.everything += unit * counts[tile]
                self.faces |= faces
                unit = above
        self._subsets: dict[tuple[int, int], list[int]] = {}
        self._divisions: dict[tuple[int, Need, Need], list[tuple[int, int]]] = {}

    def __missing__(self, tiles: int) -> Contents:
        self._meter.spend(10)
        kinds = tuple(kind for kind in self.kinds if tiles & kind.counter)
        each = [kind for kind in kinds for _ in range(kind.copies(tiles))]
        real = [kind for kind in each if kind.tile != BLANK]
        contents = self[tiles] = Contents(
            kinds,
            tuple(kind.points for kind in real if not kind.faces & OPERATIONS),
            tuple(kind.points for kind in real if kind.faces & OPERATIONS),
            len(each) - len(real),
        )
        return contents

    def forget(self) -> None:
        self._divisions.clear()

    def unit(self, tile: str) -> int:
        """The multiset of one such tile, or 0 if the rack has none."""
        return next((kind.unit for kind in self.kinds if kind.tile == tile), 0)

    def fits(self, tiles: int, need: Need) -> bool:
        """Whether a multiset of the right size has a usable share of operations."""
        _, _, signs, blanks = self[tiles]
        return need.fewest_signs - blanks <= len(signs) <= need.most_signs

    def subsets(self, tiles: int, size: int) -> list[int]:
        if not size:
            return [0]
        if not tiles:
            return []
        subsets = self._subsets.get((tiles, size))
        if subsets is None:
            kind = self[tiles].kinds[0]
            subsets = self._subsets[tiles, size] = [
                *(rest + kind.unit for rest in self.subsets(tiles - kind.unit, size - 1)),
                *self.subsets(tiles & ~kind.counter, size),
            ]
            self._meter.spend(4 + len(subsets) // 8)
        return subsets

    def divisions(self, tiles: int, first: Need, second: Need) -> list[tuple[int, int]]:
        """Every way to share all the tiles between two shapes."""
        divisions = self._divisions.get((tiles, first, second))
        if divisions is None:
            subsets = self.subsets(tiles, first.tiles)
            self._meter.spend(3 + len(subsets))
            divisions = self._divisions[tiles, first, second] = [
                (part, tiles - part)
                for part in subsets
                if self.fits(part, first) and self.fits(tiles - part, second)
            ]
        return divisions
