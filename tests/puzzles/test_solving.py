import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.skills.models import Evidence
from classroom.skills.services.voiding import void_day
from puzzles.models import Attempt, Level
from puzzles.services import opening, solving
from puzzles.services.sets import SetChoices, create_set
from tests.puzzles.stock import (
    ALSO_BEST,
    BEST,
    CLOSE,
    FALSE,
    FAR,
    MISPLACED,
    add_puzzles,
    as_sent,
    lay,
    points_to_best,
)


@pytest.fixture
def attempt(cast):
    add_puzzles(2)
    return opening.open_today(cast.ana.user, cast.classroom)


@pytest.fixture
def send(attempt, client_of):
    client = client_of(attempt.player)

    def post(kind, move=None, **fields):
        body = {"type": kind, "move": move and as_sent(attempt.puzzle, move), **fields}
        url = reverse("puzzles:command", args=[attempt.pk])
        return client.post(url, body, content_type="application/json").json()

    return post


def level_of(student):
    return Level.objects.get(student=student).value


@pytest.mark.parametrize("move", [BEST, ALSO_BEST])
def test_any_move_that_reaches_the_best_score_is_right_and_is_the_one_shown(send, attempt, move):
    reply = send("lay", move)
    assert reply["stars"] == 3
    assert reply["ending"]["move"] == as_sent(attempt.puzzle, move)
    assert reply["ending"]["working"]["total"] == 16


def test_a_lesser_move_is_praised_and_keeps_its_stars_while_the_child_tries_again(send):
    far = send("lay", FAR)
    assert far["lesser"]["message"] == "Good! 7 points. There is a move worth more."
    assert [far["stars"], send("lay", CLOSE)["stars"], send("lay", FAR)["stars"]] == [1, 2, 2]
    assert send("lay", BEST)["stars"] == 3


def test_a_false_equation_is_worked_out_and_becomes_evidence(send, attempt):
    reply = send("lay", FALSE)
    assert reply["message"] == "The left side makes 5 and the right side makes 10."
    assert attempt.tries.get().evidence.text == "5 = 9 + 1"


def test_the_solution_never_reaches_the_browser_before_the_attempt_ends(send, attempt, client_of):
    def page():
        url = reverse("puzzles:attempt", args=[attempt.pk])
        return client_of(attempt.player).get(url).content.decode()

    def gives_it_away(text):
        return "9 = 4 + 5" in text or '"L4": "9"' in text

    replies = [send("preview", FAR), send("lay", FAR), send("lay", FALSE)]
    assert not any(map(points_to_best, [*map(json.dumps, replies), page()]))
    hints = [send("hint", step=step) for step in (1, 2, 3, 99)]
    assert not any(map(gives_it_away, [*map(json.dumps, hints), page()]))
    assert gives_it_away(json.dumps(send("answer")))
    assert gives_it_away(page())


def test_hints_come_a_step_at_a_time_and_a_repeat_gives_no_more(send):
    where = send("hint", step=1)["hint"]
    assert (where["squares"], where["faces"]) == (["L4", "L5", "L6", "L7"], [])
    assert send("hint", step=1)["hint"] == where
    assert send("hint", step=2)["hint"]["faces"] == ["4", "9", "+"]


def test_no_hint_is_given_where_the_teacher_has_switched_them_off(send, cast):
    cast.classroom.allows_hints = False
    cast.classroom.save()
    assert send("hint", step=1)["hint"] is None


def test_a_right_first_try_raises_the_child_and_lowers_the_puzzle(attempt, cast):
    lay(attempt, BEST)
    attempt.puzzle.refresh_from_db()
    assert level_of(cast.ana) > 0
    assert attempt.puzzle.difficulty < -1


@pytest.mark.parametrize("first", [CLOSE, FALSE])
def test_only_the_first_try_is_rated_even_after_a_reload(attempt, cast, first):
    lay(attempt, first)
    after_first = level_of(cast.ana)
    again = opening.open_today(cast.ana.user, cast.classroom)
    assert again == attempt
    assert lay(again, BEST).first_try_right is False
    assert level_of(cast.ana) == after_first < 0


def test_a_void_day_leaves_the_level_until_it_counts_again(attempt, cast, time_machine):
    def void_today(in_force):
        classroom = cast.classroom
        void_day(cast.teacher, classroom.pk, cast.ana.pk, classroom.today(), in_force=in_force)
        return Level.objects.get(student=cast.ana)

    add_puzzles(2)
    solving.give_up(cast.ana.user, attempt.pk)
    own = level_of(cast.ana)
    time_machine.move_to(timezone.now() + timedelta(days=1))
    for _ in range(2):
        lay(opening.open_practice(cast.ana.user, cast.classroom), BEST)
    with_help = level_of(cast.ana)
    voided, restored = void_today(True), void_today(False)
    assert (voided.rated_attempts, restored.rated_attempts) == (1, 3)
    assert (voided.value, restored.value) == pytest.approx((own, with_help), abs=0.1)
    assert with_help > own + 0.5


def test_a_hint_counts_against_the_first_try(attempt, cast):
    solving.take_hint(cast.ana.user, attempt.pk, 1)
    assert lay(attempt, BEST).is_solved
    assert level_of(cast.ana) < 0
    assert attempt.tries.get().evidence.hinted


def test_a_misplaced_tile_does_not_spend_the_first_try(attempt):
    lay(attempt, MISPLACED)
    assert lay(attempt, BEST).first_try_right


def test_a_move_sent_twice_counts_once(attempt):
    for move in (FALSE, FALSE, BEST, BEST):
        lay(attempt, move)
    assert Evidence.objects.count() == attempt.tries.count() == 2


def test_after_seeing_the_answer_a_child_wins_nothing_more(attempt, cast):
    lay(attempt, FAR)
    for _ in range(2):
        solving.give_up(cast.ana.user, attempt.pk)
    assert lay(attempt, BEST).stars == 1
    assert Evidence.objects.filter(kind=Evidence.Kind.MISSED_MOVE).count() == 1


def test_meeting_a_puzzle_again_is_not_rated_and_earns_no_credit(attempt, cast):
    solving.give_up(cast.ana.user, attempt.pk)
    before = level_of(cast.ana)
    picked = SetChoices("smath", "add", puzzle_ids=[attempt.puzzle_id])
    again = opening.open_in_set(cast.ana.user, create_set(cast.teacher, cast.classroom, picked))
    assert not lay(again, BEST).is_rated
    assert level_of(cast.ana) == before
    assert again.tries.get().evidence.hinted


@pytest.mark.parametrize(
    "body",
    ["", "[]", '{"type": "lay"}', '{"type": "lay", "move": 3}', '{"type": "hint", "step": "x"}'],
)
def test_an_unreadable_command_gets_a_message_and_changes_nothing(attempt, client_of, body):
    url = reverse("puzzles:command", args=[attempt.pk])
    reply = client_of(attempt.player).post(url, body, content_type="application/json").json()
    assert reply["code"] == "bad_message"
    assert Attempt.objects.get().first_try_right is None


def test_only_its_player_can_play_an_attempt_and_only_their_teachers_review_it(
    attempt, cast, client_of
):
    play, command, review = (
        reverse(f"puzzles:{name}", args=[attempt.pk]) for name in ("attempt", "command", "review")
    )
    for other in (cast.ben, cast.stranger, cast.teacher):
        assert client_of(other).get(play).status_code == 404
        assert client_of(other).post(command).status_code == 404
    lay(attempt, FALSE)
    assert "5 = 9 + 1" in client_of(cast.colleague).get(review).text
    assert {client_of(who).get(review).status_code for who in (cast.ana, cast.outsider)} == {404}


def test_erasing_a_child_leaves_nothing_of_their_attempts(attempt, cast):
    lay(attempt, BEST)
    cast.ana.user.delete()
    assert not Attempt.objects.exists()
    assert not Level.objects.exists()
