import time
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from classroom.rosters.models import Student
from games.matches.services import clocks, presence, teaching
from games.matches.table import Visitor
from tests.matches.playing import act, command, fresh, legal_action, start


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(presence, "_STARTED", time.monotonic() - 3600)
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def wait(clock, seconds, match, *present, sweeping=True):
    """Time passes with these children at the table, and ends just after a sweep."""
    for step in range(seconds // 2 + 1):
        clock.shift(timedelta(seconds=2 if step else 0))
        for child in present:
            presence.visit(Visitor(child.user), match.pk)
        if sweeping:
            clocks.check_timers()


def kinds(match):
    return [entry["kind"] for entry in fresh(match).story["moves"]]


def left(match):
    return (fresh(match).deadline - timezone.now()).total_seconds()


def test_there_is_no_timer_by_default(cast, clock, send):
    match = start(cast)
    wait(clock, 4, match, cast.ana)
    assert send(cast.ana, match, command("sync"))["seconds_left"] is None


def test_a_turn_that_runs_out_is_a_pass_so_an_absent_child_blocks_nobody(cast, clock, send):
    match = start(cast, turn_seconds=20)
    wait(clock, 18, match, cast.ben)
    assert (kinds(match), send(cast.ben, match, command("sync"))["seconds_left"]) == ([], 2)
    wait(clock, 2, match, cast.ben)
    assert (kinds(match), left(match)) == (["timeout"], 20)


def test_the_clock_accepts_a_pending_move_for_everyone_who_has_not_answered(cast, clock):
    children = (cast.ana, cast.ben, cast.cleo, cast.dev)
    match = start(cast, *children, options={"challenges": True}, turn_seconds=8)
    act(match, "lay", move=legal_action(match).move)
    wait(clock, 4, match, cast.ana)
    act(match, "accept", seat=1)
    wait(clock, 4, match, cast.ana)
    assert kinds(match) == ["lay"]


def test_a_child_gets_their_own_share_of_time_and_the_teacher_can_add_more(cast, clock, send):
    Student.objects.filter(pk=cast.ana.pk).update(turn_time_percent=150)
    match = start(cast, turn_seconds=20)
    wait(clock, 0, match, cast.ana)
    assert left(match) == 30
    send(cast.teacher, match, command("extend", seat=0, factor=2))
    assert left(match) == 60
    act(match, "pass")
    assert left(match) == 20


def test_no_timer_runs_at_an_empty_table_so_a_game_keeps_for_another_day(cast, clock):
    match = start(cast, turn_seconds=10)
    assert fresh(match).deadline is None
    wait(clock, 8, match, cast.ana, cast.ben)
    wait(clock, 30, match)
    assert (kinds(match), fresh(match).deadline) == ([], None)
    wait(clock, 0, match, cast.ben)
    assert left(match) == 10


@pytest.mark.parametrize("jump", [timedelta(seconds=12), timedelta(hours=9), timedelta(hours=-1)])
def test_sleep_or_a_jump_of_the_clock_starts_the_timer_again(cast, clock, jump):
    match = start(cast, turn_seconds=10)
    wait(clock, 8, match, cast.ana, cast.ben)
    clock.shift(jump)
    # On waking, sockets still look open.
    presence.renew(list(match.seats.values_list("pk", flat=True)))
    clocks.check_timers()
    assert (kinds(match), left(match)) == ([], 10)


def test_a_short_gap_in_the_sweep_is_given_back(cast, clock):
    match = start(cast, turn_seconds=10)
    wait(clock, 6, match, cast.ana)
    wait(clock, 6, match, cast.ana, sweeping=False)
    clocks.check_timers()
    assert (kinds(match), left(match)) == ([], 2)


def test_a_quick_restart_of_the_web_process_runs_out_no_timer(cast, clock, monkeypatch):
    match = start(cast, turn_seconds=10)
    wait(clock, 8, match, cast.ana, cast.ben)
    wait(clock, 4, match)
    monkeypatch.setattr(presence, "_STARTED", time.monotonic())
    wait(clock, 0, match, cast.ben)
    assert (kinds(match), left(match)) == ([], 10)


def test_a_pause_stops_the_timer_and_gives_the_whole_time_back(cast, clock):
    match = start(cast, turn_seconds=10)
    wait(clock, 8, match, cast.ana)
    teaching.set_paused(cast.teacher, cast.classroom, True)
    wait(clock, 20, match, cast.ana)
    teaching.set_paused(cast.teacher, cast.classroom, False)
    assert (kinds(match), left(match)) == ([], 10)
