from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from classroom.skills.services.rating import rate_backlog
from classroom.skills.services.recording import Occasion, record_move
from games.engine.catalog import make_rules
from games.engine.notation import parse_move
from games.engine.referee import board_from_lines, judge
from puzzles import rating
from puzzles.models import Level, Shelf
from puzzles.services import offering, opening, solving
from tests.puzzles.stock import BEST, FALSE, add_puzzle, add_puzzles, lay


@pytest.fixture
def practise(cast):
    def next_puzzles(count):
        for _ in range(count):
            attempt = opening.open_practice(cast.ana.user, cast.classroom)
            solving.give_up(cast.ana.user, attempt.pk)
            yield attempt.puzzle

    return lambda count: list(next_puzzles(count))


def test_a_reload_gives_the_same_practice_puzzle(cast):
    add_puzzles(2)
    first, second = (opening.open_practice(cast.ana.user, cast.classroom) for _ in range(2))
    assert first == second


def test_practice_repeats_nothing_and_orders_more_when_it_runs_out(cast, practise):
    add_puzzles(3)
    assert len(set(practise(3))) == 3
    assert opening.open_practice(cast.ana.user, cast.classroom) is None
    assert Shelf.objects.get(band=1).target == 3 + 42
    assert Shelf.objects.get(band=0).urgency == Shelf.Urgency.ASSIGNED


def test_practice_does_not_spoil_a_coming_daily_puzzle(cast, practise):
    add_puzzles(16)
    offering.plan_days(cast.classroom)
    (puzzle,) = practise(1)
    assert not puzzle.days.exists()


@pytest.mark.parametrize(("level", "chosen"), [(-1, -2), (1, 0), (3, 2)])
def test_practice_picks_the_puzzle_nearest_to_three_in_four(cast, practise, level, chosen):
    for difficulty in range(-3, 4):
        add_puzzle(difficulty=difficulty)
    Level.objects.create(student=cast.ana, game="smath", value=level)
    assert practise(1)[0].difficulty == chosen


@pytest.mark.parametrize("ability", [-1, 0.5, 2.5])
def test_simulated_children_settle_at_about_three_successes_in_four(ability):
    rng, level, results = Random(1), 0.0, []
    for attempts in range(600):
        difficulty = rating.difficulty_for(level)
        results.append(rng.random() < rating.chance(ability, difficulty + rng.gauss(0, 0.5)))
        level += rating.level_step(attempts) * (results[-1] - rating.chance(level, difficulty))
    assert sum(results[20:]) / len(results[20:]) == pytest.approx(0.75, abs=0.03)


def play_in_a_match(cast, lines):
    rules = make_rules("smath", "four-operations")
    for number, line in enumerate(lines):
        move = parse_move(f"H8 across {line}")
        verdict = judge(rules, board_from_lines(rules, []), tuple(line.split()), move)
        at = timezone.now() - timedelta(minutes=10 * (len(lines) - number))
        occasion = Occasion(cast.ana.pk, cast.classroom, "match:1", str(number), at)
        record_move(f"move {number}", occasion, "smath", verdict)
    rate_backlog()


@pytest.fixture
def _weak_at_subtraction(cast):
    facts = [(a, b) for a in range(4, 9) for b in range(2, 4)]
    right = [f"{a} + {b} = {a + b}" for a, b in facts]
    play_in_a_match(cast, right + [f"{a} - {b} = 12" for a, b in facts])


@pytest.mark.usefixtures("_weak_at_subtraction")
def test_practice_leans_towards_the_weakest_operation(practise):
    add_puzzles(8)
    subtractions = add_puzzles(8, tags=["-"])
    assert sum(puzzle in subtractions for puzzle in practise(8)) == 4


@pytest.mark.usefixtures("_weak_at_subtraction")
def test_a_first_puzzle_is_no_harder_for_being_on_the_weakest_operation(practise):
    easy = add_puzzle()
    add_puzzle(band=2, difficulty=-0.5, tags=["-"])
    assert practise(1) == [easy]


@pytest.mark.usefixtures("_weak_at_subtraction")
def test_practice_leans_as_much_when_it_takes_turns_with_daily_puzzles(
    cast, practise, time_machine
):
    add_puzzles(30)
    subtractions = add_puzzles(4, tags=["-"])
    practised = []
    for _ in range(4):
        opening.open_today(cast.ana.user, cast.classroom)
        practised += practise(1)
        time_machine.move_to(timezone.now() + timedelta(days=1))
    assert sum(puzzle in subtractions for puzzle in practised) == 2


def test_a_missed_product_that_no_puzzle_holds_comes_back_by_its_tables(
    cast, practise, time_machine
):
    cast.classroom.preset = "times"
    cast.classroom.save()
    play_in_a_match(cast, ["7 × 8 = 12"])
    time_machine.move_to(timezone.now() + timedelta(days=3))
    add_puzzles(8, preset="times")
    practise(4)
    assert set(Shelf.objects.filter(theme="×").values_list("table", flat=True)) == {7, 8}
    of_the_table = add_puzzle(preset="times", tags=["×", "×7"])
    assert of_the_table in practise(4)


def test_a_missed_fact_comes_back_after_some_days_and_not_before(cast, practise, time_machine):
    add_puzzles(12)
    with_the_fact = add_puzzle(tags=["+", "1+9"], difficulty=-0.9)
    Level.objects.create(student=cast.ana, game="smath", value=0, rated_attempts=100)
    attempt = opening.open_practice(cast.ana.user, cast.classroom)
    lay(attempt, FALSE)
    lay(attempt, BEST)
    rate_backlog()
    assert with_the_fact not in practise(4)
    time_machine.move_to(timezone.now() + timedelta(days=3))
    assert with_the_fact in practise(4)
