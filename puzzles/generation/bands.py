"""How much a child has to search in each band, and a puzzle's difficulty before anyone tries it."""

from dataclasses import dataclass

from games.engine.board import BLANK, Board, Rack
from games.engine.verdict import Placement
from puzzles.generation.themes import Band


@dataclass(frozen=True)
class Limits:
    rack: int
    board: int
    """Tiles already laid."""
    length: int
    """Squares in the line of any best move."""


LIMITS = {
    "smath": {
        Band.EASY: Limits(rack=4, board=13, length=5),
        Band.MEDIUM: Limits(rack=5, board=17, length=9),
        Band.HARD: Limits(rack=7, board=21, length=11),
    },
    "sequence": {
        Band.EASY: Limits(rack=4, board=10, length=5),
        Band.MEDIUM: Limits(rack=5, board=15, length=9),
        Band.HARD: Limits(rack=7, board=21, length=11),
    },
}
SMALLEST_RACK = 3

_SIGN_WEIGHTS = {"+": 0.1, "-": 0.2, "×": 0.3, "÷": 0.4}


def band_of(game: str, board: Board, rack: Rack, length: int) -> Band | None:
    """The easiest band that has room for it."""
    for band, limits in LIMITS[game].items():
        if (
            len(rack) <= limits.rack
            and len(board.tiles) <= limits.board
            and length <= limits.length
        ):
            return band
    return None


def first_difficulty(rack: Rack, solution: Placement, best_moves: int) -> float:
    """In logits, about -2 for the easiest and 2 for the hardest. The weights are a judgement."""
    move = solution.move
    value = (
        0.3 * len(rack)
        + 0.25 * len(solution.used)
        + 0.1 * len(move.tiles)
        + 0.04 * len(solution.before.tiles)
        + sum(_SIGN_WEIGHTS.get(tile.face, 0) for tile in move.tiles)
        + 0.5 * len(solution.after.pairs - solution.before.pairs)
        + 0.5 * rack.count(BLANK)
        - 0.1 * (best_moves - 1)
    )
    return round(value - 4, 2)
