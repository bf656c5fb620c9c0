"""The plain search: try every way to fill every line, and ask the referee.

It is for small racks, and it is what the fast search is compared with.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from games.engine.board import BLANK, EQUALS, Board, Direction, Line, Move, Rack, Span, Square, Tile
from games.engine.options import Options
from games.engine.placing import without
from games.engine.referee import judge
from games.engine.rules import Rules
from games.engine.smath.arithmetic import work_out
from games.engine.smath.checks import START
from games.engine.verdict import Accepted, IllegalMoveError

Values = dict[Fraction, tuple[Span, ...]]
"""Each value that some tiles can make, with brackets that give it."""


def legal_moves(rules: Rules, board: Board, rack: Rack) -> Iterator[Accepted]:
    """Every legal move, with one bracketing each."""
    anchors = set(board.tiles) or {square for square, mark in rules.marks.items() if mark == START}
    for direction in Direction:
        for start in rules.marks:
            steps = (start.step(direction, n) for n in range(max(rules.width, rules.height)))
            squares = [square for square in steps if square in rules.marks]
            # A line alternates rack tiles with free = signs at best.
            within_reach = anchors.intersection(squares[: 2 * len(rack) + 1])
            if within_reach and start.step(direction, -1) not in board.tiles:
                filler = _Filler(rules, board, squares, direction)
                for move in filler.equations((), rack, 0, None):
                    if isinstance(verdict := judge(rules, board, rack, move), Accepted):
                        yield _without_needless_brackets(rules, rack, verdict)


class _Filler:
    """Fills the squares of one line from the left, giving up once two sides cannot be equal."""

    def __init__(
        self, rules: Rules, board: Board, squares: list[Square], direction: Direction
    ) -> None:
        self.rules, self.board, self.squares = rules, board, squares
        self.direction = direction
        self.old_brackets = board.spans(squares, direction)

    def equations(
        self, tiles: tuple[Tile, ...], rack: Rack, side_start: int, so_far: Values | None
    ) -> Iterator[Move]:
        square = self.squares[0].step(self.direction, len(tiles))
        after_number = bool(tiles) and tiles[-1].is_number
        values = self.close_side(tiles, side_start, so_far) if after_number else {}
        if values and so_far and square not in self.board.tiles:
            yield Move(self.squares[0], self.direction, tiles, min(values.values(), key=len))
        for tile, left in self.choices(square, rack):
            if tile.face == EQUALS:
                if values:
                    yield from self.equations((*tiles, tile), left, len(tiles) + 1, values)
            elif tile.is_number != after_number or (
                after_number and self.rules.options.implied_times
            ):
                yield from self.equations((*tiles, tile), left, side_start, so_far)

    def choices(self, square: Square, rack: Rack) -> Iterator[tuple[Tile, Rack]]:
        if square in self.board.tiles:
            yield self.board.tiles[square], rack
        elif square in self.rules.marks:
            yield Tile(EQUALS), rack
            for face in sorted(set(rack)):
                left = without(rack, [face])
                if face == BLANK:
                    faces = (*self.rules.numbers, *self.rules.options.operations, EQUALS)
                    yield from ((Tile(each, blank=True), left) for each in faces)
                else:
                    yield Tile(face), left

    def close_side(self, tiles: tuple[Tile, ...], start: int, so_far: Values | None) -> Values:
        faces = tuple(tile.face for tile in tiles[start:])
        old = tuple((i - start, j - start) for i, j in self.old_brackets if start <= i)
        old = tuple(span for span in old if span[1] < len(faces))
        return {
            value: (so_far or {}).get(value, ()) + tuple((i + start, j + start) for i, j in spans)
            for value, spans in _values(self.rules.options, faces, old).items()
            if so_far is None or value in so_far
        }


@lru_cache(maxsize=20_000)
def _values(options: Options, faces: tuple[str, ...], old: tuple[Span, ...]) -> Values:
    tiles = tuple(map(Tile, faces))
    values: Values = {}
    for spans in _bracketings(faces, 0, len(faces) - 1) if options.brackets else [()]:
        line = Line(Square(0, 0), Direction.ACROSS, tiles, tuple({*spans, *old}))
        try:
            (side,) = work_out(line)
        except IllegalMoveError:
            continue
        if side.value is not None and not any(step.fault(options) for step in side.steps):
            values.setdefault(side.value, line.brackets)
    return values


def _bracketings(faces: tuple[str, ...], first: int, last: int) -> Iterator[tuple[Span, ...]]:
    """Every order of working, spelled out by a pair round each operand."""
    if first == last:
        yield ()
    for end in range(first, last):
        if faces[end].isdigit():
            begin = end + 1 if faces[end + 1].isdigit() else end + 2
            for left in _bracketings(faces, first, end):
                for right in _bracketings(faces, begin, last):
                    yield (*left, *right, (first, end), (begin, last))


def _without_needless_brackets(rules: Rules, rack: Rack, verdict: Accepted) -> Accepted:
    move = verdict.placement.move
    for span in move.brackets:
        plainer = replace(move, brackets=tuple(other for other in move.brackets if other != span))
        if isinstance(better := judge(rules, verdict.placement.before, rack, plainer), Accepted):
            return _without_needless_brackets(rules, rack, better)
    return verdict
