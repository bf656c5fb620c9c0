"""Template helpers for pages that show puzzles."""

from typing import Any

from django import template

from games.engine.notation import parse_move
from puzzles import labels
from puzzles.models import Puzzle
from puzzles.rating import MOST_STARS

register = template.Library()
register.filter("theme_title", labels.theme_title)
register.filter("band_title", labels.band_title)


@register.inclusion_tag("puzzles/_stars.html")
def stars(count: int) -> dict[str, Any]:
    return {"count": count, "earned": [place < count for place in range(MOST_STARS)]}


@register.inclusion_tag("puzzles/_position.html")
def position(puzzle: Puzzle, move: str = "") -> dict[str, Any]:
    """The board and the rack. A move is laid on the board and outlined."""
    board = puzzle.board.with_line(parse_move(move)) if move else puzzle.board
    return {
        "rules": puzzle.rules,
        "board": board,
        "new": board.tiles.keys() - puzzle.board.tiles.keys(),
        "rack": [(face, puzzle.rules.points[face]) for face in puzzle.rack],
    }


@register.filter
def line(move: str) -> str:
    """A stored move as a child reads it."""
    return parse_move(move).text
