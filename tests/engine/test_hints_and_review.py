import json

import pytest

from games.engine import review
from games.engine.hints import hint_for
from games.engine.notation import parse_move
from games.engine.referee import judge
from games.engine.review import TurnReview, review_turn
from games.engine.solver import solve
from tests.engine.tables import position

SUM = ["H8 across 2 + 3 = 5"]


@pytest.mark.parametrize(
    "setting", [position("4 1 + 7", SUM), position("5 6 9", ["F8 across 4"], game="sequence")]
)
def test_each_step_of_a_hint_gives_away_one_thing_more(setting):
    where, which, whole = map(hint_for(*setting, level=1).step, (1, 2, 3))
    placement = judge(*setting, whole.move).placement
    assert (where.squares, where.tiles, where.move) == (placement.new, (), None)
    assert (sorted(which.tiles), which.move) == (sorted(placement.used), None)
    assert whole.move.text in str(whole.message)


def test_a_hint_fits_the_childs_level():
    setting = position("1 2 3 4 6 7 + - × ?", SUM)
    easy, hard = (hint_for(*setting, level).move for level in (1, 5))
    assert len(easy.tiles) == 5 < len(hard.tiles) <= 11
    assert judge(*setting, easy).score.total < judge(*setting, hard).score.total


def test_reordering_the_rack_does_not_change_the_hint():
    assert hint_for(*position("1 4 6 + -", SUM), 2) == hint_for(*position("- + 6 4 1", SUM), 2)


def test_there_is_no_hint_without_a_move():
    assert hint_for(*position("+ +", SUM), level=1) is None


def test_a_move_that_no_child_would_find_is_left_to_the_top_levels_hint():
    setting = position("0 1 7 11", SUM, preset="box")
    assert solve(*setting).moves
    assert review_turn(*setting, None).better is None
    assert hint_for(*setting, level=4) is None
    assert hint_for(*setting, level=5).move.brackets


def test_a_review_shows_a_better_move_and_what_went_unused():
    setting = position("4 1 6 5 + ÷ ×", SUM, preset="four-operations")
    seen = review_turn(*setting, parse_move("L8 down 5 = 4 + 1"))
    assert (seen.played.score, seen.played.is_best) == (12, False)
    assert judge(*setting, seen.better.move).score.total == seen.better.score > 12
    # The rack offers 5 ÷ 5 = 1, but its only products are × 1, which is no real fact.
    assert (seen.offered, seen.used, seen.unused) == (("+", "÷"), ("+",), ("÷",))
    assert TurnReview.from_json(json.loads(json.dumps(seen.to_json()))) == seen


def test_an_operation_is_offered_only_in_a_real_fact_with_no_blank():
    assert review_turn(*position("6 3 ÷ -", SUM, preset="brackets"), None).unused == ("-", "÷")
    assert review_turn(*position("6 ? ÷", SUM, preset="brackets"), None).unused == ()


def test_a_move_is_called_best_only_if_proven(monkeypatch):
    setting = position("4 1 +", SUM, preset="add")
    best = solve(*setting).moves[0].move
    seen = review_turn(*setting, best)
    assert (seen.played.is_best, seen.better) == (True, None)
    monkeypatch.setattr(review, "PROOF_NODES", 1)
    assert not review_turn(*setting, best).played.is_best


def test_any_true_move_is_better_than_a_false_one_that_was_laid():
    seen = review_turn(*position("11 5", SUM, challenges=True), parse_move("L8 down 5 = 11"))
    assert not seen.played.is_best
    assert seen.better.score < seen.played.score
