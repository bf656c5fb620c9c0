"""The best moves of a position, within a budget. docs/solver.md explains the method."""

from dataclasses import dataclass

from games.engine.board import Board, Rack
from games.engine.budget import Budget, Meter, OutOfBudgetError
from games.engine.ranking import Found, Query, Ranking
from games.engine.rules import Rules
from games.engine.sequence.search import search as search_sequence
from games.engine.smath.search.driver import search as search_smath

__all__ = ["Budget", "Found", "Query", "Solution", "solve"]

_SEARCHES = {"smath": search_smath, "sequence": search_sequence}


@dataclass(frozen=True)
class Solution:
    moves: tuple[Found, ...]
    """Best first, and the easiest to read first among equal scores."""
    proven: bool
    """No move that the query asks for is missing. With no moves: there is none."""
    nodes: int


def solve(
    rules: Rules, board: Board, rack: Rack, budget: Budget | None = None, query: Query | None = None
) -> Solution:
    """When the budget runs out, the moves are the best found so far and are not proven."""
    query = query or Query()
    meter, ranking = Meter(budget or Budget()), Ranking(query)
    try:
        _SEARCHES[rules.game](rules, board, rack, query, meter, ranking)
    except OutOfBudgetError:
        return Solution(ranking.moves, proven=False, nodes=meter.nodes)
    return Solution(ranking.moves, proven=True, nodes=meter.nodes)
