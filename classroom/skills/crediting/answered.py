"""The facts whose answers a child can read off the board."""

from functools import lru_cache

from classroom.skills.crediting.equations import facts_of
from classroom.skills.model.facts import Fact
from games.engine.board import EQUALS, Board, Direction, Line
from games.engine.smath.arithmetic import work_out
from games.engine.verdict import IllegalMoveError


def answered_on(board: Board) -> set[Fact]:
    """`7 × 8 = 56` answers its fact. `7 × 8 = 50 + 6` still leaves the work to do."""
    signs = [square for square, tile in board.tiles.items() if tile.face == EQUALS]
    lines = (
        board.line_through(square, direction)
        for square in signs
        for direction in Direction
        if square.step(direction) in board.tiles
    )
    return {fact for line in lines for fact in _answered_in(line)}


@lru_cache(maxsize=8192)
def _answered_in(line: Line) -> tuple[Fact, ...]:
    try:
        sides = work_out(line)
    except IllegalMoveError:
        return ()
    numbers = {side.value for side in sides if not side.steps}
    lone = [side.steps[0] for side in sides if len(side.steps) == 1 and side.value in numbers]
    return tuple(facts_of(lone))
