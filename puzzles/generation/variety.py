"""Keeping puzzles apart: no repeats or mirror images, and no equation that solves too many."""

from collections import Counter, deque
from collections.abc import Iterable
from hashlib import blake2b
from itertools import islice, product

from games.engine.board import EQUALS, Board, Line, Rack
from games.engine.rules import Rules

WINDOW = 200
ONE_IN = 20  # 5%


def fingerprint(rules: Rules, board: Board, rack: Rack) -> str:
    """The same for a position and for any turn or mirror image of it."""

    def image(transposed: bool, upside_down: bool, reversed_: bool) -> list[tuple[int, int, str]]:
        tiles = []
        for (row, column), tile in board.tiles.items():
            row = rules.height - 1 - row if upside_down else row
            column = rules.width - 1 - column if reversed_ else column
            tiles.append((column, row, tile.face) if transposed else (row, column, tile.face))
        return sorted(tiles)

    least = min(image(*flips) for flips in product((False, True), repeat=3))
    text = repr((rules.game, rules.preset, least, sorted(rack)))
    return blake2b(text.encode(), digest_size=16).hexdigest()


def equation(line: Line) -> str:
    """`2 + 3 = 5` and `5 = 3 + 2` are one equation."""
    sides = " ".join(tile.face for tile in line.tiles).split(EQUALS)
    return EQUALS.join(sorted(" ".join(sorted(side.split())) for side in sides))


class Variety:
    """No equation solves over 5% of any 200 puzzles in a row, nor of a batch's first 20, 40, …"""

    def __init__(self, earlier: Iterable[str] = ()) -> None:
        """`earlier` are the equations of the puzzles before this batch, oldest first."""
        self._recent = deque((frozenset([each]) for each in earlier), maxlen=WINDOW - 1)
        self._fingerprints: set[str] = set()

    def admit(self, position: str, equations: frozenset[str]) -> bool:
        kept = len(self._fingerprints)
        in_window = Counter(each for solved in self._recent for each in solved)
        in_batch = Counter(
            each for solved in islice(reversed(self._recent), kept) for each in solved
        )
        if position in self._fingerprints or any(
            in_window[each] >= WINDOW // ONE_IN or in_batch[each] > kept // ONE_IN
            for each in equations
        ):
            return False
        self._fingerprints.add(position)
        self._recent.append(equations)
        return True
