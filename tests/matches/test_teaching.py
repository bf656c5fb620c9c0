from datetime import timedelta

import pytest
import time_machine
from django.http import Http404
from django.utils import timezone

from classroom.rosters.services.classes import archive_class
from classroom.rosters.services.students import remove_students
from classroom.skills.models import Answer, Evidence
from classroom.skills.services.rating import rate_backlog
from games.matches import tasks
from games.matches.errors import MatchError
from games.matches.live import live_tables
from games.matches.models import Match, Turn
from games.matches.replay import replay_for
from games.matches.selectors import open_matches
from games.matches.services import presence, teaching
from games.matches.services.starting import Bot
from games.matches.table import Visitor, open_table
from tests.matches.playing import act, command, false_move, fresh, play_to_end, play_turn, start


def live_seats(cast):
    return live_tables(cast.teacher, Match.objects.all())[0].seats


def test_a_teacher_watches_without_a_rack(cast, send):
    state = send(cast.colleague, start(cast), command("sync"))
    assert state["you"] == {"seats": [], "rack": None, "teacher": True}
    assert [seat["name"] for seat in state["seats"]] == ["Ana A.", "Ben B."]


def test_a_double_tap_skips_one_turn(cast, send):
    match, skip = start(cast), command("skip", seat=0, turn=0)
    assert [send(cast.teacher, match, skip)["type"] for _ in range(2)] == ["ok", "ok"]
    assert fresh(match).story["moves"] == [{"seat": 0, "kind": "skipped", "score": 0}]


@pytest.mark.parametrize("kind", ["skip", "seat_bot", "extend"])
def test_a_child_cannot_give_a_teachers_command(cast, send, kind):
    reply = send(cast.ben, start(cast), command(kind, seat=0, turn=0, factor=2))
    assert reply["code"] == "not_allowed"


def test_a_bot_stands_in_for_a_child_who_can_watch_and_come_back(cast, send):
    match = start(cast)
    send(cast.teacher, match, command("seat_bot", seat=0))
    assert send(cast.ana, match, command("sync"))["you"]["rack"] is None
    assert open_matches(cast.ana.user) == []
    tasks.move_bot(match.pk)
    assert (fresh(match).turn, Evidence.objects.count()) == (1, 0)
    teaching.seat_child(cast.teacher, match.pk, 0, cast.ana)
    assert send(cast.ana, match, command("sync"))["you"]["seats"] == [0]


def test_a_latecomer_takes_a_bots_seat_and_is_credited_only_with_their_own_moves(cast):
    match = start(cast, cast.ana, Bot(1))
    for _ in range(3):
        play_turn(match)
    teaching.seat_child(cast.teacher, match.pk, 1, cast.cleo)
    tasks.move_bot(match.pk)
    play_turn(match)
    students = list(Turn.objects.values_list("student", flat=True))
    assert students == [cast.ana.pk, None, cast.ana.pk, cast.cleo.pk]


@pytest.mark.parametrize(("seat", "who"), [(0, "cleo"), (1, "ana"), (1, "stranger"), (2, "cleo")])
def test_a_latecomer_needs_a_bots_seat_in_their_own_class(cast, seat, who):
    match = start(cast, cast.ana, Bot(1))
    with pytest.raises(MatchError):
        teaching.seat_child(cast.teacher, match.pk, seat, getattr(cast, who))


def test_a_pause_holds_every_table_and_any_new_one(cast, send):
    match = start(cast)
    teaching.set_paused(cast.teacher, cast.classroom, True)
    late = start(cast, cast.cleo, cast.dev)
    for child, table in ((cast.ana, match), (cast.cleo, late)):
        assert send(child, table, command("pass", seat=0, turn=0))["code"] == "paused"
    teaching.set_paused(cast.colleague, cast.classroom, False)
    assert send(cast.cleo, late, command("pass", seat=0, turn=0))["type"] == "ok"


def test_the_last_round_gives_everyone_equal_turns(cast):
    match = start(cast, cast.ana, cast.ben, cast.cleo, first=1)
    for _ in range(4):
        play_turn(match)
    for _ in range(2):
        teaching.call_last_round(cast.teacher, cast.classroom)
    assert [entry["seat"] for entry in play_to_end(match).story["moves"]] == [1, 2, 0, 1, 2, 0]


def test_games_end_with_their_scores_as_they_stand(cast, send):
    match, other = start(cast), start(cast, cast.cleo, cast.dev)
    play_turn(match)
    teaching.end_matches(cast.teacher, cast.classroom, [match.pk])
    result = send(cast.ben, match, command("sync"))["result"]
    assert (result["reason"], result["winners"]) == ("teacher", [0])
    assert [seat["deduction"] for seat in result["seats"]] == [0, 0]
    assert not fresh(other).ended_at


@pytest.mark.parametrize("who", ["outsider", "ana"])
def test_only_the_classs_teachers_run_its_tables(cast, who):
    match, person = start(cast), getattr(cast, who)
    user = getattr(person, "user", person)
    for attempt in (
        lambda: teaching.set_paused(user, cast.classroom, True),
        lambda: teaching.call_last_round(user, cast.classroom),
        lambda: teaching.end_matches(user, cast.classroom),
        lambda: teaching.skip_turn(user, match.pk, 0, 0),
        lambda: teaching.void_match(user, match.pk),
    ):
        with pytest.raises(Http404):
            attempt()
    assert live_tables(user, Match.objects.all()) == []


def test_a_voided_match_ends_and_leaves_the_ratings_until_it_is_restored(cast):
    match = start(cast)
    for _ in range(4):
        play_turn(match)
    rate_backlog()
    answers = Answer.objects.count()
    teaching.void_match(cast.teacher, match.pk)
    assert (bool(fresh(match).ended_at), Answer.objects.count()) == (True, 0)
    teaching.void_match(cast.teacher, match.pk, in_force=False)
    assert Answer.objects.count() == answers > 0


def test_the_live_view_shows_three_refusals_running_until_tiles_are_laid(cast):
    match, stuck = start(cast), []
    for _ in range(3):
        act(match, "lay", move=false_move(match))
        stuck.append(live_seats(cast)[0].is_stuck)
    play_turn(match)
    assert [*stuck, live_seats(cast)[0].is_stuck] == [False, False, True, False]


def test_the_live_view_shows_who_is_on_and_who_is_idle(cast):
    match = start(cast)
    presence.visit(Visitor(cast.ana.user), match.pk)
    assert [(seat.is_on, seat.is_idle) for seat in live_seats(cast)] == [
        (True, False),
        (False,) * 2,
    ]
    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        assert [(seat.is_on, seat.is_idle) for seat in live_seats(cast)] == [(0, 1), (0, 0)]


def test_fifteen_tables_are_read_in_three_queries(cast, django_assert_num_queries):
    for _ in range(15):
        start(cast)
    with django_assert_num_queries(3):
        assert len(live_tables(cast.teacher, Match.objects.all())) == 15


def test_archiving_a_class_ends_its_matches_and_shuts_its_children_out(cast):
    match = start(cast)
    archive_class(cast.teacher, cast.classroom.pk)
    assert open_table(Visitor(cast.teacher), match.pk).match.ended_at
    with pytest.raises(Http404):
        open_table(Visitor(cast.ana.user), match.pk)


def test_a_removed_child_blocks_no_table(cast):
    with_ben, alone = start(cast), start(cast, cast.ana, Bot(1))
    remove_students(cast.teacher, cast.classroom.pk, [cast.ana.pk])
    tasks.move_bot(with_ben.pk)
    assert (fresh(with_ben).awaited, bool(fresh(alone).ended_at)) == ([1], True)
    with pytest.raises(Http404):
        open_table(Visitor(cast.ana.user), with_ben.pk)


def test_an_erased_childs_games_stay_readable_and_playable(cast, send):
    finished = start(cast, options={"round_limit": 1})
    act(finished, "lay", move=false_move(finished))
    send(cast.ana, finished, command("hint", seat=0, turn=0, step=1))
    play_to_end(finished)
    running = start(cast)
    cast.ana.user.delete()
    visitor = Visitor(cast.ben.user)
    shown = replay_for(visitor, open_table(visitor, finished.pk))
    assert (shown["seats"][0]["name"], shown["turns"][0]["kind"]) == ("A former classmate", "lay")
    assert (finished.tries.count(), finished.hints.count()) == (0, 0)
    tasks.sweep_matches()
    tasks.move_bot(running.pk)
    assert fresh(running).awaited == [1]
