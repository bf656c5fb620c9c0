"""Smath's presets, bag and scoring."""

from dataclasses import replace

from games.engine.board import EQUALS, OPERATIONS, Line
from games.engine.game import Game, Preset
from games.engine.messages import Message, gettext_noop
from games.engine.options import Options
from games.engine.rules import Rules, TileKind
from games.engine.smath import checks
from games.engine.smath.arithmetic import work_out
from games.engine.verdict import LineScore, Placement, Score, TileScore

_CLASS = Options(OPERATIONS, whole_numbers=True, zero_limit=True, spare_operators=True)


class Smath(Game):
    name = "smath"
    title = gettext_noop("Smath")
    presets = {
        "add": Preset(gettext_noop("Adding"), replace(_CLASS, operations=OPERATIONS[:1])),
        "add-subtract": Preset(
            gettext_noop("Adding and subtracting"), replace(_CLASS, operations=OPERATIONS[:2])
        ),
        "times": Preset(gettext_noop("Times tables"), replace(_CLASS, operations=OPERATIONS[:3])),
        "four-operations": Preset(gettext_noop("All four operations"), _CLASS),
        "brackets": Preset(gettext_noop("Brackets"), replace(_CLASS, brackets=True)),
        "box": Preset(
            gettext_noop("Box rules"), Options(OPERATIONS, brackets=True, implied_times=True)
        ),
    }
    option_names = (
        "operations",
        "brackets",
        "implied_times",
        "whole_numbers",
        "zero_limit",
        "spare_operators",
        "needs_operation",
        "max_number",
        "rack_size",
        "challenges",
        "announce_score",
        "round_limit",
    )
    free_tiles = (EQUALS,)
    swap_draws_first = True
    ends_with_bag = False

    def tiles_in_play(self, tiles: tuple[TileKind, ...], options: Options) -> tuple[TileKind, ...]:
        copies = {kind.face: kind.copies for kind in tiles}
        if options.spare_operators:
            copies |= _spread(copies, list(OPERATIONS), list(options.operations))
        copies |= {sign: 0 for sign in OPERATIONS if sign not in options.operations}
        if options.max_number is not None:
            numbers = [face for face in copies if face.isdigit()]
            kept = [face for face in numbers if int(face) <= options.max_number]
            copies |= _spread(copies, numbers, kept)
        return tuple(kind._replace(copies=copies[kind.face]) for kind in tiles)

    def check_placing(self, rules: Rules, placement: Placement) -> None:
        checks.check_placing(rules, placement)

    def check_arithmetic(self, rules: Rules, placement: Placement) -> None:
        checks.check_arithmetic(rules, placement)

    def score(self, rules: Rules, placement: Placement) -> Score:
        lines = tuple(_line_score(rules, placement, line) for line in placement.lines)
        return Score(lines, rules.rack_bonus(len(placement.used)))

    def working(self, line: Line) -> tuple[Message, ...]:
        return checks.working(work_out(line))


def _spread(copies: dict[str, int], faces: list[str], kept: list[str]) -> dict[str, int]:
    """Share the copies of `faces` among `kept`; the first of them take what is left over."""
    each, extra = divmod(sum(copies[face] for face in faces), len(kept))
    shares = {face: each + (place < extra) for place, face in enumerate(kept)}
    return dict.fromkeys(faces, 0) | shares


def _line_score(rules: Rules, placement: Placement, line: Line) -> LineScore:
    tiles = tuple(
        TileScore(
            square,
            tile,
            points=0 if tile.blank else rules.points.get(tile.face, 0),
            multiplier=rules.tile_bonus(square) if square in placement.new else 1,
        )
        for square, tile in zip(line.squares, line.tiles, strict=True)
    )
    bonuses = tuple(
        (square, rules.line_bonus(square))
        for square in line.squares
        if square in placement.new and rules.line_bonus(square) > 1
    )
    return LineScore(line, tiles, bonuses)
