"""Stage 2: proving that a candidate has a clear, readable answer."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.solver import Budget, Query, solve
from games.engine.verdict import Placement
from puzzles.generation.bands import band_of
from puzzles.generation.find import Candidate
from puzzles.generation.readings import readings
from puzzles.generation.themes import Band

SEARCH = Budget(nodes=300_000)


@dataclass(frozen=True)
class Thresholds:
    points: int = 2
    percent: int = 15
    """Of the best score, which is the stricter reading."""
    lesser_moves: int = 5
    most_best_moves: int = 6


STANDARD = Thresholds()


class Rejection(StrEnum):
    UNPROVEN = "unproven"
    MANY_BEST = "too many best moves"
    FEW_LESSER = "too few lesser moves"
    NARROW = "too small a lead"
    UNREADABLE = "too long"


@dataclass(frozen=True)
class Proof:
    score: int
    best_moves: int
    readings: tuple[Placement, ...]
    """Every best move, with each face of its blank and each order of working that is legal."""
    band: Band


def verify(candidate: Candidate, thresholds: Thresholds = STANDARD) -> Proof | Rejection:
    rules, board, rack = candidate.position.rules, candidate.position.board, candidate.rack
    # With this many, a full list of best moves leaves room for all the lesser ones needed.
    wanted = thresholds.most_best_moves + thresholds.lesser_moves
    solution = solve(rules, board, rack, SEARCH, Query(count=wanted))
    if not solution.proven:
        return Rejection.UNPROVEN
    score = max((found.score for found in solution.moves), default=0)
    best = [found.move for found in solution.moves if found.score == score]
    lesser = [found.score for found in solution.moves if found.score < score]
    if len(best) > thresholds.most_best_moves:
        return Rejection.MANY_BEST
    if len(lesser) < thresholds.lesser_moves:
        return Rejection.FEW_LESSER
    lead = score - max(lesser)
    if lead < thresholds.points or 100 * lead < thresholds.percent * score:
        return Rejection.NARROW
    band = band_of(rules.game, board, rack, max(len(move.tiles) for move in best))
    if band is None:
        return Rejection.UNREADABLE
    every = tuple(each for move in best for each in readings(rules, board, rack, move))
    return Proof(score, len(best), every, band)
