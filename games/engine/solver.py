"""The best moves of a position, within a budget."""

from collections.abc import Callable
from dataclasses import dataclass

from games.engine.board import Board, Move, Rack
from games.engine.rules import Rules
from games.engine.sequence import reference as sequence_reference
from games.engine.smath import reference as smath_reference
from games.engine.smath.arithmetic import work_out
from games.engine.verdict import Placement

_SEARCHES = {"smath": smath_reference.legal_moves, "sequence": sequence_reference.legal_moves}


@dataclass(frozen=True)
class Budget:
    """A search stops at whichever limit comes first. Node budgets are deterministic."""

    nodes: int | None = None
    deadline: float | None = None
    clock: Callable[[], float] | None = None


@dataclass(frozen=True)
class Query:
    count: int = 1
    """How many of the best distinct moves are wanted."""
    ties: bool = False
    """Also return every move that ties with the last of them."""
    uses: str | None = None
    """Only moves that lay this operation from the rack in a real fact."""
    avoids: str | None = None
    """Only moves that do not."""
    max_tiles: int | None = None
    """Rack tiles laid."""
    max_length: int | None = None
    """Squares in the move's own line, old tiles included."""


@dataclass(frozen=True)
class Found:
    move: Move
    score: int


@dataclass(frozen=True)
class Solution:
    moves: tuple[Found, ...]
    """Best first."""
    proven: bool
    nodes: int


class _OutOfBudgetError(Exception):
    pass


def solve(
    rules: Rules, board: Board, rack: Rack, budget: Budget | None = None, query: Query | None = None
) -> Solution:
    limits, wanted = budget or Budget(), query or Query()
    nodes = 0

    def visit() -> None:
        nonlocal nodes
        late = limits.clock and limits.deadline is not None and limits.clock() >= limits.deadline
        if late or nodes == limits.nodes:
            raise _OutOfBudgetError
        nodes += 1

    found: dict[object, Found] = {}
    proven = True
    try:
        for verdict in _SEARCHES[rules.game](rules, board, rack, visit):
            placement = verdict.placement
            if _matches(wanted, placement):
                key = (placement.new, tuple(tile.rack_face for tile in placement.new_tiles))
                found.setdefault(key, Found(placement.move, verdict.score.total))
    except _OutOfBudgetError:
        proven = False
    ranked = sorted(found.values(), key=lambda each: (-each.score, len(each.move.brackets)))
    moves = ranked[: wanted.count]
    if wanted.ties and moves:
        moves = [each for each in ranked if each.score >= moves[-1].score]
    return Solution(tuple(moves), proven, nodes)


def _matches(query: Query, placement: Placement) -> bool:
    if query.max_tiles is not None and len(placement.used) > query.max_tiles:
        return False
    if query.max_length is not None and len(placement.move.tiles) > query.max_length:
        return False
    if not (query.uses or query.avoids):
        return True
    laid = {
        step.sign
        for side in work_out(placement.move)
        for step in side.steps
        if step.node.square in placement.new and step.is_real_fact
    }
    return (not query.uses or query.uses in laid) and query.avoids not in laid
