"""Stage 1: positions that might make a puzzle, found by one cheap search each."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from games.engine.board import Rack
from games.engine.referee import judge
from games.engine.solver import Budget, solve
from games.engine.verdict import Accepted, Placement
from puzzles.generation.bands import LIMITS
from puzzles.generation.positions import Position, deal_rack
from puzzles.generation.tag import has_tag, is_worth_showing
from puzzles.generation.themes import Band, Order

RACKS_A_BOARD = 6
SEARCH = Budget(nodes=100_000)


@dataclass(frozen=True)
class Candidate:
    position: Position
    rack: Rack


def find(position: Position, order: Order, band: Band, rng: Random) -> Iterator[Candidate]:
    """Racks with which one best move on this board is readable and fits the order."""
    longest = LIMITS[position.rules.game][band].length
    for _ in range(RACKS_A_BOARD):
        rack = deal_rack(position, order, band, rng)
        best = _best_move(position, rack) if rack else None
        if best is None or len(best.move.tiles) > longest:
            continue
        if is_worth_showing(position.rules, best) and has_tag(position.rules, best, order):
            yield Candidate(position, rack)


def _best_move(position: Position, rack: Rack) -> Placement | None:
    solution = solve(position.rules, position.board, rack, SEARCH)
    if not (solution.proven and solution.moves):
        return None
    verdict = judge(position.rules, position.board, rack, solution.moves[0].move)
    return verdict.placement if isinstance(verdict, Accepted) else None
