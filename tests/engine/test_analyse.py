import io
import json
import sys
import time

import pytest
from django.core.management import CommandError, call_command

from games.engine.analyse import MAX_LINE_BYTES, answer, read_lines
from tests.engine.tables import cases

QUESTION = {
    "game": "smath",
    "preset": "box",
    "lines": ["H8 across 2 + 3 = 5"],
    "rack": "4 1 +",
    "move": "L8 down 5 = 4 + 1",
}


def encoded(**changes):
    return json.dumps(QUESTION | changes).encode()


def ask(line, seconds=10):
    return answer(line, seconds, time.process_time)


def wrong(case):
    given = ask(json.dumps(case).encode())
    return any(given.get(key) != value for key, value in case["expect"].items())


@pytest.mark.parametrize("case", cases("moves"), ids=lambda case: case["name"])
def test_each_rule_is_judged_as_written(case):
    assert not wrong(case)


def test_near_misses_are_told_from_legal_moves():
    assert [case for case in cases("near-misses") if wrong(case)] == []


def test_options_override_the_preset():
    assert ask(encoded(options={"max_number": 5}, move="L8 down 5 = 6"))["legal"] is False
    line = encoded(options={"operations": ["-"]}, preset="add")
    assert ask(line)["reason"] == "not_in_play"


def test_without_a_move_it_finds_the_best_one():
    found = ask(encoded(move=None))
    assert found["proven"] is True
    assert ask(encoded(move=found["move"])) == {"legal": True, "score": found["score"]}


def test_with_no_legal_move_both_move_and_score_are_null():
    found = ask(encoded(move=None, rack="+", lines=[]))
    assert (found["move"], found["score"], found["proven"]) == (None, None, True)


UNREADABLE = [
    (b"", "not JSON"),
    (b"\xff\xfe", "UTF-8"),
    (b"[1]", "object"),
    (b"[" * 60_000, "nested"),
    (b'{"game": ' + b"9" * 9000 + b"}", "too long"),
    (encoded(note="x" * MAX_LINE_BYTES), "64 KB"),
    (encoded(game=1), "'game'"),
    (encoded(game="chess"), "smath, sequence"),
    (encoded(preset=None), "'preset'"),
    (encoded(options=[1]), "'options'"),
    (encoded(options={"rack_size": 1e400}), "rack_size"),
    (encoded(lines="H8 across 1"), "'lines'"),
    (encoded(lines=[1]), "'lines'"),
    (encoded(lines=["O8 across 1 = 1"]), "edge"),
    (encoded(lines=["H8 across 1", "H8 down 2"]), "Line 2"),
    (encoded(lines=["H8 across 99"]), "no tile 99"),
    (encoded(lines=["H8 across 4 ="], game="sequence", rack="4"), "no tile ="),
    (encoded(rack=["4"]), "'rack'"),
    (encoded(rack="13"), "cannot hold 13"),
    (encoded(rack="1 " * 11), "at most 10"),
    (encoded(move=5), "'move'"),
    (encoded(move="H8 down " + "9" * 5000), "not a tile"),
    (encoded(move="H8 down " + "(" * 21 + "1" + ")" * 21), "20 deep"),
]


@pytest.mark.parametrize(("line", "cause"), UNREADABLE, ids=[cause for _, cause in UNREADABLE])
def test_an_unreadable_line_gets_an_error_that_names_the_cause(line, cause):
    assert cause in ask(line)["error"]


def test_a_line_of_exactly_64_kb_is_answered_and_a_longer_one_is_not_held_whole():
    full = encoded().ljust(MAX_LINE_BYTES)
    lines = list(read_lines(io.BytesIO(full + b"\r\n" + full * 50 + b"\n" + full)))
    assert ["error" in ask(line) for line in lines] == [False, True, False]
    assert len(lines[1]) < 2 * MAX_LINE_BYTES


def test_the_command_answers_every_line_without_a_database(monkeypatch, capsys):
    text = b"\xef\xbb\xbf" + encoded() + b"\r\nnonsense\n" + encoded()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
    call_command("analyse")
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [each.get("score") for each in answers] == [12, None, 12]


@pytest.mark.parametrize("seconds", ["-1", "nan", "inf"])
def test_the_command_refuses_a_senseless_time(seconds):
    with pytest.raises(CommandError, match="--seconds"):
        call_command("analyse", f"--seconds={seconds}")
