"""The plain search: try every run on the rack on every square, and ask the referee."""

from collections.abc import Iterator

from games.engine.board import Board, Direction, Rack, Tile
from games.engine.placing import build_move
from games.engine.referee import judge
from games.engine.rules import Rules
from games.engine.verdict import Accepted


def legal_moves(rules: Rules, board: Board, rack: Rack) -> Iterator[Accepted]:
    """Every legal move, once."""
    anchors = {square for old in board.tiles for square in old.neighbours()} or {
        square for square, mark in rules.marks.items() if mark.isdigit()
    }
    empty = rules.marks.keys() - board.tiles.keys()
    for run in _runs(rack):
        for direction in Direction if len(run) > 1 else [Direction.ACROSS]:
            for start in rules.marks:
                tiles = {start.step(direction, place): tile for place, tile in enumerate(run)}
                if tiles.keys() <= empty and anchors.intersection(tiles):
                    verdict = judge(rules, board, rack, build_move(rules, board, tiles))
                    if isinstance(verdict, Accepted):
                        yield verdict


def _runs(rack: Rack) -> Iterator[list[Tile]]:
    for first in sorted({int(face) for face in rack}):
        last = first
        while str(last) in rack:
            yield [Tile(str(number)) for number in range(first, last + 1)]
            last += 1
