"""No test here may use the database, and so neither does the command."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from classroom.skills.answers_file import AnswersFileError, read_answers
from classroom.skills.model.facts import Observation
from tests.skills.moves import fact

HEADER = "student,operation,a,b,correct\n"
PLAIN = HEADER + "007,×,7,8,1\nZoë,÷,12,3,0\n"


def run(path, *options):
    call_command("replay_answers", str(path), *options, stdout=(out := StringIO()))
    return out.getvalue()


def test_it_prints_a_prediction_a_row_and_each_student_s_weakest_sign(tmp_path):
    rows = [f"001,{s},{4 * n},{n},{s == '+':d}\n" for n in range(2, 22) for s in "+÷"]
    (path := tmp_path / "answers.csv").write_text(HEADER + "".join(rows) + "2,-,5,3,1\n", "utf-8")
    result = json.loads(run(path, "--json"))
    assert result["weakest"] == {"001": "÷", "2": None}
    assert len(result["predictions"]) == 41
    assert 0 < result["predictions"][39] < 0.5 < result["predictions"][38] < 1
    assert "001: 20 of 40 right, weakest at ÷" in run(path)


def test_a_file_with_no_answers_gives_an_empty_result(tmp_path):
    (path := tmp_path / "answers.csv").write_text(HEADER)
    assert json.loads(run(path, "--json")) == {"predictions": [], "weakest": {}}


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*nothing\.csv"):
        run(tmp_path / "nothing.csv")


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace(",", ";").replace("\n", "\r\n").encode(),
        PLAIN.replace("\n", "\r").encode(),
        PLAIN.replace(",", " , ").encode(),
        PLAIN.replace("×", "*").replace("÷", "/").replace("ë", "e\u0308").encode(),
        f"Term 1,,,,\n\n{PLAIN},,,,\n\n{HEADER}".encode(),
        'Correct,B,A,Note,Operation,Student\nTRUE,8.0,7,"a,\nb",x,007\nno,3,1.2E+01,,:,Zoë'.encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    assert read_answers(data) == [
        ("007", Observation(fact("7 × 8"), True)),
        ("Zoë", Observation(fact("12 ÷ 3"), False)),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs the header"),
        ("student,operation,a,b\n", "Not found: correct"),
        ("student,operation,a,a,b,correct\n", "Line 1: two columns are called “a”"),
        (PLAIN + "1,^,2,3,1", r"Line 4: the operation must be .* not “\^”"),
        (PLAIN + "\n1,+,2.5,3,1", "Line 5: “a” must be a whole number"),
        (PLAIN + "1,+,2,1.000,1", "Line 4: “b” must be a whole number"),
        (PLAIN + "1,+,2,3,2", "Line 4: “correct” must be 1 or 0"),
        (PLAIN + "1,+,2,3", "Line 4: “correct” is empty"),
        (PLAIN + "1,+,2,3,1,1", "Line 4: it has 6 values"),
        ("PK\x03\x04", "Save it as CSV"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(text, message):
    with pytest.raises(AnswersFileError, match=message):
        read_answers(text.encode())
