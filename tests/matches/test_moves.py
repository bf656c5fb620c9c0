import threading

import pytest
from django.db import OperationalError, connection
from django.http import Http404
from django.urls import reverse

from classroom.skills.models import Evidence
from games.engine.actions import Kind
from games.matches.errors import MatchError
from games.matches.models import Match, Try, Turn
from games.matches.services import moves, teaching
from games.matches.services.starting import Bot, start_trial
from games.matches.table import Visitor
from tests.matches.playing import (
    act,
    command,
    false_move,
    fresh,
    legal_action,
    legal_command,
    play_turn,
    start,
    state_of,
)


def test_a_move_scores_and_hands_the_turn_on(cast, send):
    match = start(cast)
    lay = legal_command(match)
    reply = send(cast.ana, match, lay)
    state = send(cast.ben, match, command("sync"))
    assert state["tiles"] == lay["move"]["tiles"]
    assert (state["turn"], state["to_move"]) == (1, 1)
    assert state["seats"][0]["score"] == state["moves"][0]["score"] == reply["working"]["total"] > 0
    assert state["last"]["working"] == reply["working"]


def test_a_move_points_at_its_childs_evidence(cast):
    match = start(cast)
    text = legal_action(match).move.text
    play_turn(match)
    evidence = Turn.objects.get().evidence
    assert (evidence.student, evidence.text, evidence.turn) == (cast.ana, text, "0")
    assert evidence.source == f"match:{match.pk}"


def test_a_false_equation_is_refused_with_its_working_and_kept_as_evidence(cast, send):
    match = start(cast)
    reply = send(cast.ana, match, legal_command(match, false_move(match)))
    assert (reply["type"], reply["reason"], len(reply["sides"])) == ("refused", "false", 2)
    assert not any(credit.right for credit in Try.objects.get().evidence.credits)
    assert (fresh(match).turn, fresh(match).version) == (0, match.version)


def test_tiles_that_make_no_line_are_refused_and_are_no_mistake_of_arithmetic(cast, send):
    match = start(cast)
    scattered = {"tiles": {"A1": "1", "C3": "2"}}
    reply = send(cast.ana, match, command("lay", seat=0, turn=0, move=scattered))
    assert reply["reason"] == "not_in_line"
    assert Try.objects.get().evidence.credits == []


def test_a_repeated_move_plays_once(cast, send):
    match = start(cast)
    lay = legal_command(match)
    assert [send(cast.ana, match, lay)["type"] for _ in range(2)] == ["ok", "ok"]
    act(match, "pass")
    assert send(cast.ana, match, lay | {"turn": 2})["type"] == "ok"
    assert (fresh(match).turn, Evidence.objects.count()) == (2, 1)


def test_a_repeated_refusal_is_recorded_once_and_answered_alike(cast, send):
    match = start(cast)
    lay = legal_command(match, false_move(match))
    first, second = send(cast.ana, match, lay), send(cast.ana, match, lay)
    act(match, "pass")
    assert first == second == send(cast.ana, match, lay)
    assert (Try.objects.count(), Evidence.objects.count()) == (1, 1)


def test_two_seats_may_use_the_same_command_id(cast):
    match = start(cast)
    act(match, "pass", command_id="same")
    act(match, "pass", command_id="same")
    assert fresh(match).turn == 2


@pytest.mark.parametrize(("who", "seat", "turn"), [("ana", 0, 1), ("ben", 1, 0)])
def test_an_old_turn_or_anothers_turn_is_stale(cast, send, who, seat, turn):
    match = start(cast)
    reply = send(getattr(cast, who), match, command("pass", seat=seat, turn=turn))
    assert (reply["code"], fresh(match).turn) == ("stale", 0)


@pytest.mark.parametrize("who", ["ben", "teacher"])
@pytest.mark.parametrize(
    "kind", ["lay", "swap", "pass", "resign", "challenge", "uncover", "preview", "hint", "rematch"]
)
def test_nobody_acts_or_looks_for_another_seat(cast, send, who, kind):
    match = start(cast)
    message = legal_command(match) | {"type": kind, "faces": ["1"], "step": 1}
    assert send(getattr(cast, who), match, message)["code"] == "not_allowed"


def test_a_bot_cannot_move_for_a_child(cast):
    with pytest.raises(MatchError):
        moves.play(None, start(cast).pk, moves.Order(Kind.PASS, 0, 0))


def test_an_outsider_gets_404_whatever_they_send(cast, client_of):
    url = reverse("matches:command", args=[start(cast).pk])
    for person in (cast.cleo, cast.stranger, cast.outsider, cast.administrator):
        for message in (command("sync"), command("skip", seat=0, turn=0), {}):
            response = client_of(person).post(url, message, content_type="application/json")
            assert response.status_code == 404


def test_a_match_that_cannot_exist_is_404(cast, client_of):
    url = reverse("matches:command", args=[10**30])
    assert client_of(cast.ana).post(url, {}, content_type="application/json").status_code == 404


def test_a_swap_shows_only_its_size(cast, send):
    match = start(cast)
    faces = state_of(match).players[0].rack[:3]
    send(cast.ana, match, command("swap", seat=0, turn=0, faces=faces))
    state = send(cast.ben, match, command("sync"))
    assert state["moves"] == [{"seat": 0, "kind": "swap", "count": 3, "score": 0}]


def test_a_swap_of_tiles_not_held_is_refused_and_is_no_try(cast, send):
    match = start(cast)
    reply = send(cast.ana, match, command("swap", seat=0, turn=0, faces=["÷"]))
    assert (reply["reason"], Try.objects.count()) == ("not_on_rack", 0)


def test_a_child_may_resign_out_of_turn(cast, send):
    match = start(cast)
    send(cast.ben, match, command("resign", seat=1))
    state = send(cast.ana, match, command("sync"))
    assert state["to_move"] is None
    assert (state["result"]["reason"], state["result"]["winners"]) == ("resigned", [0])
    assert send(cast.ana, match, command("resign", seat=0))["code"] == "stale"


def test_sync_sends_only_what_the_browser_lacks(cast, send):
    match = start(cast)
    for _ in range(3):
        play_turn(match)
    state = send(cast.ana, match, command("sync", version=1, moves=2))
    assert (state["moves_from"], len(state["moves"])) == (2, 1)
    assert send(cast.ana, match, command("sync", version=state["version"]))["type"] == "ok"


def test_a_preview_is_the_same_for_a_true_and_a_false_equation(cast, send):
    match = start(cast, options={"announce_score": True})
    replies = [
        send(cast.ana, match, legal_command(match, move) | {"type": "preview", "id": "same"})
        for move in (legal_action(match).move, false_move(match))
    ]
    assert replies[0] == replies[1]
    assert (replies[0]["problem"], replies[0]["score"]) == (None, None)
    assert not Evidence.objects.exists()


def test_an_announced_score_is_needed_and_recorded_but_the_true_one_counts(cast, send):
    match = start(cast, game="sequence", options={"announce_score": True})
    lay, mover = legal_command(match), (cast.ana, cast.ben)[match.awaited[0]]
    assert send(mover, match, lay | {"announced": None})["code"] == "bad_message"
    total = send(mover, match, lay | {"announced": 999})["working"]["total"]
    state = send(mover, match, command("sync"))
    assert (state["last"]["announced"], state["seats"][lay["seat"]]["score"]) == (999, total)
    assert Turn.objects.get().score_evidence.text == f"999 ≠ {total}"


def test_a_failed_write_stores_nothing_and_the_retry_plays_once(cast, send):
    match = start(cast)
    lay = legal_command(match)

    def disk_fills_up_at_the_last_write(execute, sql, *rest):
        if sql.startswith('UPDATE "matches_match"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(disk_fills_up_at_the_last_write):
        reply = send(cast.ana, match, lay)
        assert send(cast.ana, match, command("sync"))["turn"] == 0
    assert (reply["code"], "safe" in reply["message"]) == ("unavailable", True)
    assert (Turn.objects.count(), Evidence.objects.count()) == (0, 0)
    assert send(cast.ana, match, lay)["type"] == "ok"
    assert (Turn.objects.count(), Evidence.objects.count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_moves_sent_at_once_apply_once(cast):
    match = start(cast)
    move, visitor = legal_action(match).move, Visitor(cast.ana.user)
    ids = ["tab", "tab", "other tab", "third tab"]
    together, outcomes = threading.Barrier(len(ids)), []

    def submit(command_id):
        together.wait()
        try:
            moves.play(visitor, match.pk, moves.Order(Kind.LAY, 0, 0, command_id, move))
            outcomes.append(command_id)
        except MatchError as error:
            outcomes.append(error.code)
        finally:
            connection.close()

    threads = [threading.Thread(target=submit, args=[each]) for each in ids]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    winner = Turn.objects.get().command_id
    assert sorted(outcomes) == sorted(each if each == winner else "stale" for each in ids)
    assert Evidence.objects.count() == 1


def test_a_moves_queries_do_not_grow_with_the_table_or_the_game(
    cast, django_assert_max_num_queries
):
    match = start(cast, cast.ana, cast.ben, cast.cleo, cast.dev)
    for _ in range(8):
        play_turn(match)
    order = moves.Order(Kind.LAY, 0, 8, "id", legal_action(match).move)
    with django_assert_max_num_queries(10):  # two of them are savepoints
        assert moves.play(Visitor(cast.ana.user), match.pk, order).working


def test_endless_refusals_stop_being_stored(cast):
    match = start(cast)
    match.seats.update(refusals=moves.MOST_TRIES)
    assert act(match, "lay", move=false_move(match)).refused
    assert not Try.objects.exists()


def test_a_trial_leaves_no_evidence_and_replaces_the_last_one(cast, send):
    rules = start(cast).rules
    earlier = start_trial(cast.teacher, cast.classroom, rules)
    trial = start_trial(cast.teacher, cast.classroom, rules, [Bot(1)])
    while fresh(trial).turn < 4:
        play_turn(trial)
    you = send(cast.teacher, trial, command("sync"))["you"]
    assert (you["seats"], you["teacher"], len(you["rack"])) == ([0], True, 10)
    assert send(cast.colleague, trial, command("sync"))["you"]["rack"] is None
    assert not Evidence.objects.exists()
    assert not Match.objects.filter(pk=earlier.pk).exists()
    with pytest.raises(Http404):
        teaching.seat_bot(cast.outsider, trial.pk, 0)
