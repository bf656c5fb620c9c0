from fractions import Fraction

import pytest

from games.engine.board import Direction
from games.engine.messages import Message
from games.engine.notation import parse_move, parse_square, parse_tile
from games.engine.referee import preview
from games.engine.smath.arithmetic import work_out
from games.engine.verdict import Accepted
from tests.engine.tables import position, verdict

SUM = ["H8 across 2 + 3 = 5"]


def loose(text):
    """Tiles from a board widget, such as `H8:2 I8:+`."""
    pairs = (word.split(":") for word in text.split())
    return {parse_square(square): parse_tile(tile) for square, tile in pairs}


def in_a_row(text):
    move = parse_move(text)
    return dict(zip(move.squares, move.tiles, strict=True))


def test_a_false_equation_is_worked_out_for_the_child():
    refused = verdict("H8 across 1 + 2 × 5 = 12", "1 2 5 12 + ×")
    assert str(refused.message) == "The left side makes 11 and the right side makes 12."
    assert [str(step) for step in refused.working] == ["2 × 5 makes 10.", "1 + 10 makes 11."]


def test_a_message_is_translated_before_its_signs_are_filled_in():
    message = verdict("H8 across 7 ÷ 2 = 3", "7 2 3 ÷", preset="brackets").message
    stored = Message.from_json(message.to_json())
    text = stored.render(lambda _: "¡%(step)s!", lambda value: value.replace("÷", ":"))
    assert text == "¡7 : 2!"


def test_a_score_names_each_tile_and_bonus():
    score = verdict("A1 across 2 + 3 = 5", "2 5 +", ["C1 down 3 = 3"]).score
    (line,) = score.lines
    tiles = [(tile.points, tile.multiplier) for tile in line.tiles]
    assert tiles == [(1, 1), (1, 1), (2, 1), (0, 1), (2, 2)]
    assert line.bonuses == ((parse_square("A1"), 3),)
    assert (line.subtotal, score.total) == (8, 24)


def test_steps_know_their_operands_and_squares():
    left, _ = work_out(parse_move("A1 across (1 - 4) 2 ÷ 4 = 0"))
    assert [(step.text, step.result) for step in left.steps] == [
        ("1 - 4", -3),
        ("(-3) × 2", -6),
        ("(-6) ÷ 4", Fraction(-3, 2)),
    ]
    product = left.steps[1].node
    assert product.square is None
    assert [str(square) for square in product.squares] == ["A1", "B1", "C1", "D1"]


@pytest.mark.parametrize(
    ("step", "real"),
    [(step, True) for step in ("1 + 1", "5 - 5", "2 × 2", "6 ÷ 6")]
    + [(step, False) for step in ("0 + 4", "4 - 0", "1 × 7", "7 × 0", "7 ÷ 1", "0 ÷ 7")],
)
def test_rules_of_zero_and_one_are_not_real_facts(step, real):
    assert work_out(parse_move(f"A1 down {step}"))[0].steps[0].is_real_fact is real


@pytest.mark.parametrize(
    ("move", "rack", "options", "reason"),
    [
        ("5 = 5", "5 5", {"needs_operation": True}, "needs_operation"),
        ("5 ?+ 0 = 5", "5 5 0 ?", {"needs_operation": True}, None),
        ("3 + 4 = ?7", "3 4 + ?", {"max_number": 6}, "not_in_play"),
        ("3 + 3 = ?6", "3 3 + ?", {"max_number": 6}, None),
        ("0 ÷ (1 + 2) = 0", "0 0 1 2 + ÷", {"zero_limit": True}, "zero_limit"),
        ("(2 - 2) × 3 = 0", "0 3 2 2 - ×", {"zero_limit": True}, "zero_limit"),
        ("(0) 3 = 0", "0 3 0", {"zero_limit": True}, None),
        ("8 ÷ (2) 2 = 8", "8 8 2 2 ÷", {}, "ambiguous"),
        ("1 (+) 1 = 2", "1 1 2 +", {}, "malformed"),
    ],
)
def test_each_smath_option_is_enforced(move, rack, options, reason):
    assert getattr(verdict(f"H8 across {move}", rack, **options), "reason", None) == reason


@pytest.mark.parametrize(
    ("move", "rack", "lines", "pointer"),
    [
        ("F8 across 4 5", "4 5 6", [], "H8"),
        ("F8 across 4 5", "3 4 5", [], "E8"),
        ("F8 across 4 5", "4 5 7", [], None),
        ("F8 across 4 5 6", "3 6 9", ["F8 across 4 5"], None),  # the 3 would be the other end
        ("F8 across 4 5", "5 4", ["F8 across 4"], "G7"),  # one tile may grow either way
        ("F8 across 4 5 6", "5 6 7", ["F8 across 4", "I7 across 2"], None),  # 7 under a 2
    ],
)
def test_a_run_that_could_be_longer_is_pointed_out_or_refused(move, rack, lines, pointer):
    found = verdict(move, rack, lines, game="sequence").pointer
    assert (found and str(found.square)) == pointer
    strict = verdict(move, rack, lines, game="sequence", longest_run=True)
    assert strict.reason == "could_be_longer" if pointer else isinstance(strict, Accepted)


def test_loose_tiles_and_brackets_make_the_whole_line():
    brackets = [(parse_square("J8"), parse_square("H8"))]
    seen = preview(*position("1 ?", SUM), loose("F8:1 G8:?×"), brackets)
    assert (str(seen.move), seen.problem) == ("F8 across 1 ?× (2 + 3) = 5", None)


@pytest.mark.parametrize("direction", [None, *Direction])
def test_a_single_tile_joins_the_line_that_it_touches(direction):
    setting = position("5", ["F8 across 4"], game="sequence")
    assert str(preview(*setting, loose("F9:5"), (), direction).move) == "F8 down 4 5"


@pytest.mark.parametrize(
    ("tiles", "brackets", "reason"),
    [
        ("", [], "no_tiles"),
        ("L9:= M10:5", [], "not_in_line"),
        ("L9:= L11:5", [], "not_in_line"),
        ("L9:= L10:5", ["H8 J8"], "not_in_line"),
        ("L8:5", [], "occupied"),
        ("P1:5", [], "off_board"),
        ("L9:= L10:6", [], "not_on_rack"),
        ("L9:+", [], "malformed"),
        ("F8:5 G8:+", ["F8 H8", "H8 J8"], "malformed"),
    ],
)
def test_the_preview_names_a_fault_of_placing(tiles, brackets, reason):
    pairs = [tuple(map(parse_square, pair.split())) for pair in brackets]
    assert preview(*position("5 +", SUM), loose(tiles), pairs).problem.reason == reason


@pytest.mark.parametrize(
    ("move", "lines", "game", "reason"),
    [
        ("H8 across 1 + 2 = 7", [], "smath", "false"),
        ("H8 across 1 - 2 = 7", [], "smath", "not_whole"),
        ("H8 across 1 ÷ 0 = 7", [], "smath", "division_by_zero"),
        ("H8 across 0 × 1 × 7 = 0", [], "smath", "zero_limit"),
        ("G6 down 1 = 1", ["G6 across 1 = 1", "C8 across 5 = 5 +"], "smath", "cross_line"),
        ("F8 across 4 6", [], "sequence", "not_ascending"),
        ("F9 across 6 7", ["F8 across 4 5"], "sequence", "cross_line"),
    ],
)
def test_the_preview_never_shows_a_fault_of_arithmetic(move, lines, game, reason):
    rules = {"game": game, "preset": "brackets" if game == "smath" else "box"}
    rack = "0 0 1 2 7 + - × × ÷" if game == "smath" else "4 6 7"
    assert verdict(move, rack, lines, **rules).reason == reason
    rules, board, rack = position(rack, lines, **rules)
    new = {square: tile for square, tile in in_a_row(move).items() if square not in board.tiles}
    assert preview(rules, board, rack, new).problem is None


def test_the_previews_pointer_is_the_same_for_a_true_and_a_false_run():
    setting = position("2 4 5 6 7", game="sequence")
    true, false = (preview(*setting, in_a_row(f"F8 across 4 {n} 6")) for n in (5, 2))
    assert true.pointer == false.pointer
    assert true.pointer.face == "7"
