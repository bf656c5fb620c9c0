"""The order of the search: any move, better short moves, the proof, then the ties."""

from sys import maxsize

from games.engine.board import Board, Rack
from games.engine.budget import Meter, OutOfBudgetError
from games.engine.ranking import Query, Ranking
from games.engine.rules import Rules
from games.engine.smath.search.spans import Span
from games.engine.smath.search.sweeper import Sweeper

_WARM_UPS = ((4, 30_000), (6, 80_000))
"""The most tiles that each search for a short move lays, and the nodes that it may use."""
_TIE_NODES = 30_000
"""The least that is allowed for choosing the easiest to read among tied moves."""


def search(
    rules: Rules, board: Board, rack: Rack, query: Query, meter: Meter, ranking: Ranking
) -> None:
    """Fill the ranking. Raises `OutOfBudgetError` unless it is proven."""
    sweeper = Sweeper(rules, board, rack, query, meter, ranking)
    ceiling = maxsize if query.below is None else query.below
    spans = sweeper.spans
    if sweeper.find_any(ceiling):
        for most, nodes in _WARM_UPS:
            if len(rack) > most + 1:
                with meter.at_most(nodes):
                    _descend(sweeper, [span for span in spans if span.laid <= most], ceiling)
                    spans = [span for span in spans if span.laid > most]
        _descend(sweeper, spans, ceiling)
    if query.ties:
        sweeper.find_ties()
    if not sweeper.is_complete:
        raise OutOfBudgetError
    if not query.ties:
        with meter.at_most(_TIE_NODES + meter.nodes // 4):
            sweeper.find_ties()


def _descend(sweeper: Sweeper, spans: list[Span], ceiling: int) -> None:
    """Search falling bands of score, so that little work goes on moves below the answer."""
    ceiling = min(ceiling, spans[0].bound + 1) if spans else 0
    while ceiling > sweeper.score_to_reach:
        floor = (ceiling - 1) * 9 // 10
        sweeper.find_better(spans, floor, ceiling)
        ceiling = floor
