from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from classroom.common import searches
from classroom.skills.models import Evidence
from games.engine.actions import Action, Kind
from games.matches import tasks
from games.matches.errors import MatchError
from games.matches.models import Turn
from games.matches.services import recovery, teaching
from games.matches.services.starting import Bot
from tests.matches.playing import act, false_move, fresh, start


def test_bots_answer_through_tasks_and_leave_no_evidence(
    cast, eager_tasks, django_capture_on_commit_callbacks
):
    match = start(cast, cast.ana, Bot(1), Bot(2))
    with django_capture_on_commit_callbacks(execute=True):
        act(match, "pass")
    assert list(Turn.objects.values_list("seat", "by")) == [(0, "player"), (1, "bot"), (2, "bot")]
    assert (fresh(match).bot_asked_at, Evidence.objects.count()) == (None, 0)


def test_a_task_delivered_twice_moves_once(cast):
    match = start(cast, Bot(1), cast.ana)
    tasks.move_bot(match.pk)
    tasks.move_bot(match.pk)
    assert fresh(match).turn == 1


def test_a_second_delivery_during_the_search_moves_once(cast, monkeypatch):
    match = start(cast, Bot(1), cast.ana)

    def overtaken(function, *args, timeout):
        monkeypatch.undo()
        tasks.move_bot(match.pk)
        act(match, "pass")
        return function(*args)

    monkeypatch.setattr(searches, "urgent", overtaken)
    tasks.move_bot(match.pk)
    assert fresh(match).turn == 2


@pytest.mark.parametrize("fault", [searches.SearchFailedError(), ZeroDivisionError(), None])
def test_a_bot_takes_its_turn_when_its_search_fails_or_gives_nonsense(cast, monkeypatch, fault):
    def search(*args, timeout):
        if fault:
            raise fault
        return Action(Kind.SWAP, 0, tiles=("no such tile",))

    monkeypatch.setattr(searches, "urgent", search)
    match = start(cast, Bot(5), cast.ana)
    tasks.move_bot(match.pk)
    assert fresh(match).story["moves"][0]["kind"] == "lay"


@pytest.mark.parametrize("later", [timedelta(seconds=5), timedelta(days=-1)])
def test_the_sweep_finds_a_turn_whose_task_was_lost(
    cast, eager_tasks, django_capture_on_commit_callbacks, later
):
    match = start(cast, Bot(1), cast.ana)
    assert recovery.claim_overdue_bots() == []
    moved = time_machine.travel(timezone.now() + later)
    with moved, django_capture_on_commit_callbacks(execute=True):
        tasks.sweep_turns()
        assert recovery.claim_overdue_bots() == []
    assert fresh(match).turn == 1


def test_a_bot_waits_out_a_pause(cast):
    match = start(cast, Bot(1), cast.ana)
    teaching.set_paused(cast.teacher, cast.classroom, True)
    tasks.move_bot(match.pk)
    assert fresh(match).turn == 0
    teaching.set_paused(cast.teacher, cast.classroom, False)
    tasks.move_bot(match.pk)
    assert fresh(match).turn == 1


def test_a_bot_challenges_a_false_equation_without_waiting_for_a_child(cast):
    match = start(cast, cast.ana, cast.ben, Bot(3), options={"challenges": True})
    act(match, "lay", move=false_move(match))
    tasks.move_bot(match.pk)
    assert fresh(match).story["last"]["kind"] == "withdrawn"


def play_against_adaptive_bot(cast, child, *, wins):
    match = start(cast, child, Bot(), game="smath")
    for _ in range(3):
        now = fresh(match)
        teaching.skip_turn(cast.teacher, match.pk, now.awaited[0], now.turn)
    teaching.end_matches(cast.teacher, cast.classroom)
    match.seats.filter(index=0 if not wins else 1).update(rank=2)
    return match


def test_the_adaptive_bot_follows_each_childs_own_results(cast):
    results = [True, True, False, True, True]
    matches = [play_against_adaptive_bot(cast, cast.ana, wins=wins) for wins in results]
    assert [match.seats.get(index=1).bot_level for match in matches] == [1, 2, 3, 2, 3]
    assert start(cast, cast.ben, Bot()).seats.get(index=1).bot_level == 1
    assert start(cast, cast.ana, Bot(), game="sequence").seats.get(index=1).bot_level == 1
    teaching.void_match(cast.teacher, matches[-1].pk)
    assert start(cast, cast.ana, Bot()).seats.get(index=1).bot_level == 3


def test_a_bots_level_must_exist(cast):
    with pytest.raises(MatchError, match="no robot"):
        start(cast, cast.ana, Bot(4), game="sequence")
