"""Sequence's search: score every run that fits, then ask the referee from the best down."""

from collections.abc import Iterator

from games.engine.board import Board, Direction, Rack, Square, Tile
from games.engine.budget import Meter
from games.engine.placing import build_move
from games.engine.ranking import Query, Ranking
from games.engine.referee import judge
from games.engine.rules import Rules
from games.engine.sequence.game import CENTRE_BONUS
from games.engine.verdict import Accepted

Run = tuple[tuple[Square, int], ...]

_NO_NUMBER = -1
_REFEREE_NODES = 120


def search(
    rules: Rules, board: Board, rack: Rack, query: Query, meter: Meter, ranking: Ranking
) -> None:
    if query.uses:
        return
    meter.spend(20 + 6 * len(board.tiles))
    scores: dict[Run, int] = {}
    for run in _runs(rules, board, {int(face) for face in rack if face in rules.numbers}):
        meter.spend(8 * len(run))
        if query.max_tiles is None or len(run) <= query.max_tiles:
            scores[run] = _score(rules, board, run)
    for run in sorted(scores, key=lambda run: (-scores[run], len(run), run)):
        score, awkwardness = scores[run], (len(run),)
        if not ranking.has_room(score, awkwardness):
            return
        if query.below is None or score < query.below:
            meter.spend(_REFEREE_NODES)
            move = build_move(rules, board, {square: Tile(str(number)) for square, number in run})
            short = query.max_length is None or len(move.tiles) <= query.max_length
            if short and isinstance(verdict := judge(rules, board, rack, move), Accepted):
                ranking.add(verdict, awkwardness)


def _forced_numbers(board: Board) -> dict[Square, int]:
    """The one number that each square beside a tile can take."""
    forced: dict[Square, int] = {}
    for old, tile in board.tiles.items():
        for direction in Direction:
            for distance in (-1, 1):
                square, number = old.step(direction, distance), int(tile.face) + distance
                if forced.setdefault(square, number) != number:
                    forced[square] = _NO_NUMBER
    return forced | dict.fromkeys(board.tiles, _NO_NUMBER)


def _runs(rules: Rules, board: Board, numbers: set[int]) -> Iterator[Run]:
    forced = _forced_numbers(board)
    anchors = forced or {
        square: int(mark) for square, mark in rules.marks.items() if mark.isdigit()
    }

    def reach(square: Square, number: int, direction: Direction, distance: int) -> Run:
        if (
            square not in rules.marks
            or number not in numbers
            or forced.get(square, number) != number
        ):
            return ()
        onward = reach(square.step(direction, distance), number + distance, direction, distance)
        return ((square, number), *onward)

    for anchor, number in anchors.items():
        for direction in Direction if number in numbers else ():
            back, forth = (reach(anchor, number, direction, distance) for distance in (-1, 1))
            for before in range(len(back)):
                for after in range(1, len(forth) + 1):
                    yield (*back[before:0:-1], *forth[:after])


def _score(rules: Rules, board: Board, run: Run) -> int:
    score = rules.rack_bonus(len(run))
    for square, number in run:
        opens_centre = not board.tiles and rules.marks[square].isdigit()
        bonus = CENTRE_BONUS if opens_centre else rules.tile_bonus(square)
        score += (rules.points[str(number)] + board.touches(square)) * bonus
    return score
