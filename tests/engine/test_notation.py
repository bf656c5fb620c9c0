from contextlib import suppress
from random import Random

import pytest

from games.engine.board import Direction, Move, Square, Tile
from games.engine.notation import NotationError, parse_move
from games.engine.referee import judge
from games.engine.verdict import IllegalMoveError
from tests.engine.tables import position


@pytest.mark.parametrize(
    "text",
    [
        "H8 across (8 - ?2) × 1 = 12 ÷ 2",
        "h8 ACROSS (8-?2)*1=12/2",
        "  h8  across(8−?2)x1=12:2 ",
        "H8 across ( 8 - ?2 ) · 1 = 12 : 2",
    ],
)
def test_every_spelling_reads_as_the_same_move(text):
    assert str(parse_move(text)) == "H8 across (8 - ?2) × 1 = 12 ÷ 2"


@pytest.mark.parametrize(
    "text",
    ["", "H8", "H8 across", "H8 up 1", "8H down 1", "H8 down 1 = ?", "H8 down ٣", "H8 down 1.5"],
)
def test_unreadable_text_is_a_notation_error(text):
    with pytest.raises(NotationError):
        parse_move(text)


@pytest.mark.parametrize("text", ["(1 = 1", "1) = 1", "1 () = 1", "()"])
def test_unpaired_brackets_are_readable_but_malformed(text):
    with pytest.raises(IllegalMoveError) as caught:
        parse_move(f"H8 across {text}")
    assert caught.value.refused.reason == "malformed"


def test_brackets_nest_twenty_deep_and_no_deeper():
    assert len(parse_move("H8 down " + "(" * 20 + "1" + ")" * 20).brackets) == 20
    with pytest.raises(NotationError, match="nested"):
        parse_move("H8 down " + "(" * 21 + "1" + ")" * 21)


def nested_spans(rng, first, last):
    spans = [(first, last)] if rng.random() < 0.3 else []
    if first < last:
        cut = rng.randrange(first, last)
        spans += nested_spans(rng, first, cut) + nested_spans(rng, cut + 1, last)
    return spans


def test_notation_round_trips():
    rng = Random(1)
    faces = [*map(str, range(13)), *"+-×÷="]
    for _ in range(2000):
        tiles = [Tile(rng.choice(faces), rng.random() < 0.2) for _ in range(rng.randint(1, 15))]
        start = Square(rng.randrange(15), rng.randrange(15))
        spans = tuple(nested_spans(rng, 0, len(tiles) - 1))
        move = Move(start, rng.choice(list(Direction)), tuple(tiles), spans)
        assert parse_move(str(move)) == move


@pytest.mark.parametrize(
    "setting", [position("0 0 1 1 2 + - ÷ ? ?"), position("1 2 4 5", game="sequence")]
)
def test_no_text_crashes_the_parser_or_the_referee(setting):
    rng = Random(2)
    usual = [*"0124+-÷==(())", "?1", "?=", "?×"]
    odd = ["?", "x", "²", "٣", "\0", "\ud800", "\n", "9" * 5000, "%(a)s", "ſ", "down"]
    judged = 0
    for _ in range(8000):
        words = rng.choices(usual if rng.random() < 0.8 else usual + odd, k=rng.randint(0, 9))
        head = rng.choice(["H8 across "] * 6 + ["F8 down ", "Z999 down ", "A0 acroſs ", ""])
        with suppress(NotationError, IllegalMoveError):
            judge(*setting, parse_move(head + rng.choice([" ", ""]).join(words)))
            judged += 1
    assert judged > 1000
