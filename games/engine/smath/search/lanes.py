"""The rows and columns of a board, as what each square may hold and what it is worth."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from games.engine.board import Board, Direction, Line, Square, Tile
from games.engine.budget import Meter
from games.engine.rules import Rules
from games.engine.smath.arithmetic import work_out
from games.engine.smath.checks import START
from games.engine.smath.search.faces import EQUALS, FACE, MASK, NUMBERS, OPEN, OPERATIONS
from games.engine.smath.search.shapes import Pairs
from games.engine.verdict import IllegalMoveError


@dataclass(frozen=True, eq=False)
class Lane:
    """Each sequence has an item a square. An old tile's square has no bonus left."""

    direction: Direction
    squares: tuple[Square, ...]
    cells: list[int]
    pairs: Pairs
    old_points: list[int]
    tile_bonus: list[int]
    line_bonus: list[int]
    sideways_points: list[int]
    """What the sideways line's old tiles score once the square is covered."""
    sideways_weight: list[int]
    """What the sideways line scores for each point of the tile that covers the square."""
    start: int | None
    """The start square's place, while the board is empty."""


@lru_cache(maxsize=8)
def _geometry(rules: Rules) -> list[tuple[Direction, tuple[Square, ...], list[int], list[int]]]:
    rows = [tuple(Square(r, c) for c in range(rules.width)) for r in range(rules.height)]
    return [
        (direction, line, [*map(rules.tile_bonus, line)], [*map(rules.line_bonus, line)])
        for direction, lines in (
            (Direction.ACROSS, rows),
            (Direction.DOWN, zip(*rows, strict=True)),
        )
        for line in lines
    ]


class Surveyor:
    """Finds the lanes in which a rack with these faces could make a move."""

    def __init__(self, rules: Rules, board: Board, faces: int, meter: Meter) -> None:
        self._rules, self._board, self._meter = rules, board, meter
        self._faces = faces | EQUALS
        self._bracket_ends = {
            (pair.direction, end) for pair in board.pairs for end in (pair.first, pair.last)
        }

    def lanes(self) -> Iterator[Lane]:
        tiles, marks = self._board.tiles, self._rules.marks
        for direction, squares, tile_bonus, line_bonus in _geometry(self._rules):
            self._meter.spend(2)
            starts = (
                [] if tiles else [at for at, each in enumerate(squares) if marks[each] == START]
            )
            if starts or not tiles.keys().isdisjoint(squares):
                self._meter.spend(30)
                zeros = [0] * len(squares)
                lane = Lane(
                    direction=direction,
                    squares=squares,
                    cells=[OPEN | self._faces] * len(squares),
                    pairs=self._pairs(direction, squares),
                    old_points=zeros.copy(),
                    tile_bonus=tile_bonus.copy(),
                    line_bonus=line_bonus.copy(),
                    sideways_points=zeros.copy(),
                    sideways_weight=zeros.copy(),
                    start=starts[0] if starts else None,
                )
                self._fill(lane)
                yield lane

    def _pairs(self, direction: Direction, squares: tuple[Square, ...]) -> Pairs:
        spans = self._board.spans(list(squares), direction)
        return tuple((first, last + 1) for first, last in spans)

    def _fill(self, lane: Lane) -> None:
        tiles, sideways = self._board.tiles, lane.direction.other
        down, across = Square(0, 0).step(sideways)
        for place, square in enumerate(lane.squares):
            row, column = square
            if tile := tiles.get(square):
                lane.cells[place] = MASK[tile.face]
                lane.old_points[place] = self._points(tile)
                lane.tile_bonus[place] = lane.line_bonus[place] = 1
            elif (row - down, column - across) in tiles or (row + down, column + across) in tiles:
                self._meter.spend(4)
                faces = self._well_formed(square, sideways)
                faces, points = self._true_faces(square, sideways, faces) if faces else (0, 0)
                lane.cells[place] = OPEN | faces
                lane.sideways_points[place] = points * lane.line_bonus[place]
                lane.sideways_weight[place] = lane.tile_bonus[place] * lane.line_bonus[place]

    def _points(self, tile: Tile) -> int:
        return 0 if tile.blank else self._rules.points.get(tile.face, 0)

    def _well_formed(self, square: Square, direction: Direction) -> int:
        """The faces that the square's two sideways neighbours leave possible."""
        faces = self._faces
        for neighbour in (square.step(direction, -1), square.step(direction)):
            tile = self._board.tiles.get(neighbour)
            if not (tile and tile.is_number):
                faces &= NUMBERS
            elif not (
                self._rules.options.implied_times and (direction, neighbour) in self._bracket_ends
            ):
                faces &= OPERATIONS | EQUALS
        return faces

    def _true_faces(self, square: Square, direction: Direction, faces: int) -> tuple[int, int]:
        """Those faces that make the sideways line true, and the points of its old tiles."""
        self._meter.spend(25)
        covered = Board({**self._board.tiles, square: Tile(FACE[EQUALS])}, self._board.pairs)
        line = covered.line_through(square, direction)
        place = line.squares.index(square)
        before, after = line.tiles[:place], line.tiles[place + 1 :]
        points = sum(map(self._points, line.tiles))
        if not any(MASK[tile.face] == EQUALS for tile in before + after):
            faces &= EQUALS
        for mask, face in FACE.items():
            if faces & mask:
                self._meter.spend(12 * len(line.tiles))
                if not self._is_true(replace(line, tiles=(*before, Tile(face), *after))):
                    faces &= ~mask
        return faces, points

    def _is_true(self, line: Line) -> bool:
        try:
            sides = work_out(line)
        except IllegalMoveError:
            return False
        faulty = any(step.fault(self._rules.options) for side in sides for step in side.steps)
        return not faulty and len({side.value for side in sides}) == 1
