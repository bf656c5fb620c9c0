import math
import pickle
from random import Random

import pytest

from games.engine.adaptive import LOSS, SHARED, WIN, next_level
from games.engine.catalog import make_rules
from games.engine.dealing import deal
from games.engine.opponents import choose_action, fallback_action, top_level
from games.engine.referee import judge
from games.engine.smath.arithmetic import work_out
from games.engine.solver import solve
from games.engine.turns import perform, start
from games.engine.verdict import Refused
from games.engine.view import view_for
from tests.engine.tables import PRESETS, play, table

SUM = ["H8 across 2 + 3 = 5"]
RICH = "1 2 3 4 6 7 + - × ?"
VARIANTS = [
    *((game, preset, {}) for game, preset in PRESETS),
    ("smath", "times", {"challenges": True, "needs_operation": True}),
    ("smath", "add", {"max_number": 5, "rack_size": 5}),
    ("sequence", "box", {"longest_run": True}),
]


@pytest.mark.parametrize(("game", "preset", "options"), VARIANTS)
def test_every_level_and_the_fallback_act_legally(game, preset, options):
    rules, rng = make_rules(game, preset, options), Random(3)
    state = start(rules, deal(rules, 2, rng))
    for level in [*range(top_level(game), 0, -1), 1, 1, 2]:
        view = view_for(state, state.awaited[0])
        perform(state, fallback_action(view), rng)
        state = perform(state, choose_action(view, level, seed=level), rng).state
    assert state.board.tiles


def test_a_seed_repeats_an_action_in_another_process():
    view = view_for(table(RICH, "1", lines=SUM, preset="times"), 0)
    assert choose_action(pickle.loads(pickle.dumps(view)), 2, "a") == choose_action(view, 2, "a")


@pytest.mark.parametrize("level", [1, 2])
def test_low_levels_lay_one_real_fact_even_under_box_rules(level):
    view = view_for(table(RICH, "1", lines=SUM), 0)
    for seed in range(15):
        move = choose_action(view, level, seed).move
        (step,) = (step for side in work_out(move) for step in side.steps)
        assert (len(move.tiles), move.brackets, step.is_real_fact) == (5, (), True)


def test_the_top_level_keeps_a_blank_that_would_earn_little():
    view = view_for(table("1 1 ?", "1", preset="add"), 0)
    assert solve(view.rules, view.board, view.rack).moves[0].move.text == "1 = 1 = 1"
    assert choose_action(view, 5, 0).move.text == "1 = 1"


@pytest.mark.parametrize(
    ("bag", "kind", "tiles"), [("1 2 3", "swap", 2), ("1", "swap", 1), ("", "pass", 0)]
)
@pytest.mark.parametrize("level", [1, 5])
def test_a_stuck_bot_swaps_what_the_bag_allows_or_passes(level, bag, kind, tiles):
    action = choose_action(view_for(table("+ + +", "1", lines=SUM, bag=bag), 0), level, 0)
    assert (action.kind, len(action.tiles)) == (kind, tiles)


@pytest.mark.parametrize(("result", "kind"), [(5, "accept"), (6, "challenge")])
def test_a_bot_challenges_exactly_the_false_equations(result, kind):
    state = play(table("2 3 5 6 +", "1", challenges=True), f"0 lay H8 across 2 + 3 = {result}")
    view = view_for(state, 1)
    assert choose_action(view, 1, 0).kind == fallback_action(view).kind == kind


@pytest.mark.parametrize(
    ("level", "challenges", "slips"), [(1, True, True), (1, False, False), (3, True, False)]
)
def test_only_low_levels_slip_and_only_in_challenge_games(level, challenges, slips):
    state = table("1 2 3 4 6 + -", "1", lines=SUM, preset="times", challenges=challenges)
    view = view_for(state, 0)
    moves = [choose_action(view, level, seed).move for seed in range(20)]
    false = [m for m in moves if isinstance(judge(view.rules, view.board, view.rack, m), Refused)]
    assert (0 < len(false) < 10) if slips else not false
    for left, right in map(work_out, false):
        assert abs(left.value - right.value) == 1


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="1 to 3"):
        choose_action(view_for(table("4", "5", game="sequence"), 0), 4, 0)


@pytest.mark.parametrize(
    ("results", "level"),
    [
        ([], 1),
        ([(1, LOSS)], 1),
        ([(1, WIN), (2, SHARED)], 2),
        ([(1, WIN), (5, LOSS)], 2),
        ([(1, WIN), (1, WIN)], 2),
        ([(5, WIN)] * 9, 5),
    ],
)
def test_the_adaptive_level_moves_only_on_news(results, level):
    assert next_level("smath", results) == level


@pytest.mark.parametrize("ability", [1.6, 2.5, 3.0, 4.4])
def test_a_simulated_student_wins_about_half_against_the_adaptive_level(ability):
    rng, results = Random(4), []
    for _ in range(300):
        level = next_level("smath", results)
        won = rng.random() < 1 / (1 + math.exp(2.5 * (level - ability)))
        results.append((level, WIN if won else LOSS))
    assert 0.42 < sum(outcome for _, outcome in results) / len(results) < 0.58
