"""Stage 1: positions that might make a puzzle, found by one cheap search each."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from games.engine.board import Rack
from games.engine.placing import place
from games.engine.solver import Budget, Found, Query, solve
from puzzles.generation.bands import LIMITS
from puzzles.generation.positions import Position, deal_rack
from puzzles.generation.tag import has_tag, is_worth_showing
from puzzles.generation.themes import Band, Order

RACKS_A_BOARD = 6
SEARCH = Budget(nodes=80_000)


@dataclass(frozen=True)
class Candidate:
    position: Position
    rack: Rack
    best: tuple[Found, ...]
    """Every move that ties for the best score, proven."""


def find(position: Position, order: Order, band: Band, rng: Random) -> Iterator[Candidate]:
    """Racks whose best moves on this board are readable and seem to fit the order."""
    rules, board = position.rules, position.board
    longest = LIMITS[rules.game][band].length
    for _ in range(RACKS_A_BOARD):
        if not (rack := deal_rack(position, order, band, rng)):
            continue
        solution = solve(rules, board, rack, SEARCH, Query(ties=True))
        if not solution.proven or any(len(found.move.tiles) > longest for found in solution.moves):
            continue
        best = [place(rules, board, rack, found.move) for found in solution.moves]
        if any(is_worth_showing(rules, move) for move in best) and all(
            has_tag(rules, move, order) for move in best
        ):
            yield Candidate(position, rack, solution.moves)
