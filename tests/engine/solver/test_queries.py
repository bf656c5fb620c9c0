import pytest

from games.engine import ranking
from games.engine.notation import parse_move
from games.engine.referee import judge
from games.engine.smath.facts import operations_used
from games.engine.solver import Query, solve
from tests.engine.solver.comparing import EVERY_MOVE, position


def texts(start, **query):
    return [found.move.text for found in solve(*start, query=Query(**query)).moves]


def test_no_legal_move_is_a_proven_answer():
    solution = solve(*position("add", [], "+ 6 2 + +"))
    assert (solution.moves, solution.proven) == ((), True)


def test_an_empty_rack_has_no_move():
    assert texts(position("box", ["H8 across 1 = 1"], "")) == []
    assert texts(position("box", ["H8 across 6"], "", game="sequence")) == []


def test_moves_that_differ_only_in_a_blanks_face_count_once():
    # Across or down, starting or ending on the star.
    assert len(texts(position("add", [], "? ?"), count=EVERY_MOVE)) == 4


def test_a_blank_shows_the_face_that_gives_the_smallest_steps():
    (text,) = texts(position("add", [], "? ? + 9", needs_operation=True), max_length=5)
    assert sorted(text.split()) == ["+", "0", "9", "9", "="]


def test_of_equal_scores_the_one_without_brackets_is_chosen():
    start = position("brackets", [], "9 - 3 + 1 5")
    tied = texts(start, ties=True)
    assert any("(" in text for text in tied)
    assert "(" not in texts(start)[0]
    assert [text.count("(") for text in tied] == sorted(text.count("(") for text in tied)


def test_one_pair_of_brackets_serves_two_products():
    (text,) = texts(position("box", [], "2 3 2 12"))
    assert text.count("(") == 1


@pytest.mark.parametrize(
    ("rack", "move", "used"),
    [
        ("2 × 3 6", "2 × 3 = 6", "×"),
        ("6 × 1 6", "6 × 1 = 6", ""),
        ("6 + 0 6", "0 + 6 = 6", ""),
        ("2 ? 3 6", "2 ?× 3 = 6", ""),
        ("2 3 6", "2 (3) = 6", ""),
        ("2 + 3 0 0", "(2 + 3) 0 = 0", ""),
        ("2 + 3 0 0 ÷", "0 ÷ (2 + 3) = 0", ""),
        ("3 - 3 5 0 ×", "(3 - 3) × 5 = 0", "-"),
    ],
)
def test_an_operation_is_used_by_laying_its_tile_in_a_real_fact(rack, move, used):
    verdict = judge(*position("box", [], rack), parse_move(f"H8 across {move}"))
    assert operations_used(verdict.placement) == set(used)


def test_times_one_does_not_use_times():
    start = position("times", [], "7 × 1 7")
    assert texts(start, uses="×") == []
    assert "×" in texts(start, avoids="×")[0]


def test_a_blank_takes_the_face_that_the_query_needs():
    start = position("times", [], "3 × ? ?")
    assert set(texts(start, uses="×")[0].split()) == {"2", "×", "3", "=", "6"}
    assert "×" in texts(start, avoids="×")[0]


def test_no_move_both_uses_and_avoids_an_operation():
    assert texts(position("times", [], "2 × 3 6"), uses="×", avoids="×") == []


def test_no_sequence_move_uses_an_operation():
    start = position("box", [], "4 5", game="sequence")
    assert texts(start, uses="+") == []
    assert texts(start, avoids="+") == ["4 5"]


def test_a_list_cut_short_to_save_memory_is_not_proven(monkeypatch):
    monkeypatch.setattr(ranking, "MOST_MOVES", 3)
    solution = solve(*position("add", [], "2 + 3 5"), query=Query(ties=True))
    assert (len(solution.moves), solution.proven) == (3, False)


@pytest.mark.parametrize(
    ("query", "message"), [({"count": 0}, "at least one"), ({"uses": "*"}, "not one of")]
)
def test_a_senseless_query_is_refused(query, message):
    with pytest.raises(ValueError, match=message):
        Query(**query)
