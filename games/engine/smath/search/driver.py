"""The order of the search: a quick answer, then the proof, then the easiest of the ties."""

from sys import maxsize

from games.engine import board as boards
from games.engine.budget import Meter, OutOfBudgetError
from games.engine.ranking import Query, Ranking
from games.engine.rules import Rules
from games.engine.smath.search.arithmetic import Fractions, WholeNumbers
from games.engine.smath.search.bounds import Bounds
from games.engine.smath.search.faces import MASK, OPERATIONS
from games.engine.smath.search.filling import Filler, Tools, Window
from games.engine.smath.search.frames import Frame, Framer
from games.engine.smath.search.lanes import Surveyor
from games.engine.smath.search.moves import Recorder
from games.engine.smath.search.rack import Rack
from games.engine.smath.search.shapes import Grammar
from games.engine.smath.search.spans import Span, SpanFinder
from games.engine.smath.search.tables import Tables, TooLargeError

_WARM_UPS = ((2, 10_000), (4, 30_000), (6, 100_000))
"""The most tiles that each quick search lays, and the nodes that it may use."""
_BAND = 0.9
_TIE_NODES = 30_000


def search(
    rules: Rules,
    board: boards.Board,
    rack: boards.Rack,
    query: Query,
    meter: Meter,
    ranking: Ranking,
) -> None:
    """Fill the ranking. Raises `OutOfBudgetError` unless it is proven."""
    _Search(rules, board, rack, query, meter, ranking).run()


class _Search:
    def __init__(
        self,
        rules: Rules,
        board: boards.Board,
        held: boards.Rack,
        query: Query,
        meter: Meter,
        ranking: Ranking,
    ) -> None:
        options = rules.options
        in_play = sum(MASK[face] for face in (*rules.numbers, *options.operations))
        rack = Rack(held, rules.points, in_play, meter)
        grammar = Grammar(meter, brackets=options.brackets, implied_times=options.implied_times)
        arithmetic = WholeNumbers() if options.whole_numbers else Fractions()
        tables = Tables(grammar, rack, arithmetic, meter, zero_limit=options.zero_limit)
        bounds = Bounds(rack, meter)
        required = []
        if query.uses:
            required.append(sum(kind.counter for kind in rack.kinds if kind.tile == query.uses))
        if options.needs_operation:
            required.append(sum(kind.counter for kind in rack.kinds if kind.faces & OPERATIONS))
        self._query, self._meter, self._ranking = query, meter, ranking
        self._window = Window(0, maxsize)
        self._framer = Framer(grammar, rack, bounds, meter)
        self._tools = Tools(tables, bounds, self._framer, meter, self._window, tuple(required))
        self._recorder = Recorder(rules, board, held, query, meter, ranking)
        self._frames: dict[int, list[Frame]] = {}
        self._skipped = -1
        finder = SpanFinder(rules, rack, bounds, query, meter)
        lanes = Surveyor(rules, board, rack.faces, meter).lanes() if all(required) else ()
        spans = [span for lane in lanes for span in finder.spans(lane)]
        self._spans = sorted(spans, key=lambda span: (-span.bound, span.laid))

    def run(self) -> None:
        ceiling = maxsize if self._query.below is None else self._query.below
        spans = self._spans
        for most, nodes in _WARM_UPS:
            with self._meter.at_most(nodes):
                self._descend([span for span in spans if span.laid <= most], ceiling)
                spans = [span for span in spans if span.laid > most]
        self._descend(spans, ceiling)
        last = self._ranking.last_score
        if self._skipped >= (0 if last is None else last + (not self._query.ties)):
            raise OutOfBudgetError
        if last is None:
            return
        if self._query.ties:
            self._sweep(self._spans, last, last + 1, ties=True)
            if self._skipped >= last:
                raise OutOfBudgetError
        else:
            with self._meter.at_most(_TIE_NODES + self._meter.nodes // 4):
                self._sweep(self._spans, last, last + 1, ties=True)

    def _descend(self, spans: list[Span], ceiling: int) -> None:
        """Search in falling bands of score, so that little is spent below the answer."""
        ceiling = min(ceiling, spans[0].bound + 1) if spans else 0
        while ceiling > self._floor(0, ties=False):
            floor = int((ceiling - 1) * _BAND)
            self._sweep(spans, floor, ceiling, ties=False)
            ceiling = floor

    def _floor(self, floor: int, *, ties: bool) -> int:
        last = self._ranking.last_score
        return floor if last is None else max(floor, last + (not ties))

    def _sweep(self, spans: list[Span], floor: int, ceiling: int, *, ties: bool) -> None:
        window = self._window
        window.floor, window.ceiling = self._floor(floor, ties=ties), ceiling
        for span in spans:
            if span.bound < window.floor:
                return
            if id(span) not in self._frames:
                self._frames[id(span)] = self._framer.frames(span)
            for frame in self._frames[id(span)]:
                if frame.bound < window.floor:
                    break
                try:
                    for layout in Filler(frame, self._tools).layouts():
                        self._recorder.record(span, layout, self._tools.tables)
                        window.floor = self._floor(floor, ties=ties)
                        if window.floor >= ceiling:
                            return
                except TooLargeError:
                    self._skipped = max(self._skipped, min(frame.bound, ceiling - 1))
