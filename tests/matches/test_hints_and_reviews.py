from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from classroom.common import searches
from classroom.rosters.services.classes import update_class
from classroom.skills.models import Evidence
from games.matches import tasks
from games.matches.models import Hint, Review, Turn
from games.matches.replay import replay_for
from games.matches.services import reviews, teaching
from games.matches.services.starting import Bot
from games.matches.table import Visitor, open_table
from tests.matches.playing import act, command, false_move, fresh, play_to_end, play_turn, start


def hint(step, turn=0):
    return command("hint", seat=0, turn=turn, step=step)


def replay(person, match):
    visitor = Visitor(getattr(person, "user", person))
    return replay_for(visitor, open_table(visitor, match.pk))


def failing(*args, timeout):
    raise searches.SearchFailedError


def test_a_hint_comes_in_steps_and_each_is_recorded_once(cast, send):
    match = start(cast)
    where, _, which, whole = (send(cast.ana, match, hint(step)) for step in (1, 1, 2, 3))
    assert (where["faces"], where["move"], which["move"]) == ([], None, None)
    assert which["faces"]
    assert where["squares"] == list(whole["move"]["tiles"])
    assert list(cast.ana.hints.order_by("step").values_list("step", flat=True)) == [1, 2, 3]


def test_a_hinted_move_is_legal_and_earns_no_credit_but_the_next_does(cast, send):
    match = start(cast)
    move = send(cast.ana, match, hint(3))["move"]
    assert send(cast.ana, match, command("lay", seat=0, turn=0, move=move))["type"] == "ok"
    play_turn(match)
    play_turn(match)
    hinted = Turn.objects.values_list("hinted", "evidence__hinted")
    assert list(hinted) == [(True, True), (False, False), (False, False)]


def test_a_resignation_elsewhere_does_not_wipe_a_hint(cast, send):
    match = start(cast, cast.ana, cast.ben, cast.cleo)
    send(cast.ana, match, hint(3))
    act(match, "resign", seat=2)
    play_turn(match)
    assert Turn.objects.last().hinted


@pytest.mark.parametrize("switch", ["match", "class"])
def test_the_teacher_switches_hints_off(cast, send, switch):
    match = start(cast)
    if switch == "match":
        teaching.set_hints(cast.teacher, cast.classroom, [match.pk], False)
    else:
        update_class(cast.teacher, cast.classroom.pk, allows_hints=False)
    assert send(cast.ana, match, command("sync", version=match.version))["hints"] is False
    assert send(cast.ana, match, hint(1))["code"] == "not_allowed"
    assert not Hint.objects.exists()


def test_there_is_no_hint_out_of_turn(cast, send):
    match = start(cast, first=1)
    assert send(cast.ana, match, hint(1))["code"] == "stale"


def test_a_hint_still_comes_when_its_search_fails(cast, send, monkeypatch):
    monkeypatch.setattr(searches, "urgent", failing)
    assert send(cast.ana, start(cast), hint(3))["move"]


def test_a_finished_match_is_reviewed_once_in_slices(
    cast, eager_tasks, django_capture_on_commit_callbacks, monkeypatch
):
    monkeypatch.setattr(reviews, "SLICE_SECONDS", 0)
    match = play_to_end(start(cast, cast.ana, Bot(1), options={"round_limit": 3}))
    assert reviews.review_some(match.pk)
    assert (Review.objects.count(), replay(cast.ana, match)["reviewed"]) == (1, False)
    with django_capture_on_commit_callbacks(execute=True):
        tasks.review_match(match.pk)
        tasks.review_match(match.pk)
    assert (Review.objects.count(), replay(cast.ana, match)["reviewed"]) == (3, True)
    opportunities = Evidence.objects.filter(kind="review", student=cast.ana)
    assert 0 < opportunities.count() == Review.objects.exclude(evidence=None).count()


def test_a_pass_is_reviewed_but_a_skipped_or_hinted_turn_is_no_missed_opportunity(cast, send):
    match = start(cast, options={"round_limit": 2}, seed="a rack with signs")
    act(match, "pass")
    teaching.skip_turn(cast.teacher, match.pk, 1, 1)
    send(cast.ana, match, hint(1, turn=2))
    act(match, "pass")
    teaching.skip_turn(cast.teacher, match.pk, 1, 3)
    while reviews.review_some(match.pk):
        pass
    assert replay(cast.ana, match)["turns"][0]["review"]["better"]["score"] > 0
    found = Evidence.objects.get()
    assert (found.turn, found.used, bool(found.offered)) == ("0", "", True)


def test_the_sweep_finds_a_lost_review_and_a_failed_search_does_not_hold_it_up(
    cast, eager_tasks, django_capture_on_commit_callbacks, monkeypatch
):
    monkeypatch.setattr(searches, "background", failing)
    match = play_to_end(start(cast, options={"round_limit": 1}))
    later = time_machine.travel(timezone.now() + timedelta(minutes=6))
    with later, django_capture_on_commit_callbacks(execute=True):
        tasks.sweep_matches()
    shown = replay(cast.teacher, match)
    assert (shown["reviewed"], [turn["review"] for turn in shown["turns"]]) == (True, [None, None])


def test_a_replay_shows_racks_and_tries_only_to_their_child_and_later_the_teacher(cast):
    match = start(cast, options={"round_limit": 2})
    mistake = false_move(match)
    act(match, "lay", move=mistake)
    play_turn(match)
    own, opponents, teachers = (
        replay(person, match)["turns"][0] for person in (cast.ana, cast.ben, cast.teacher)
    )
    assert (len(own["rack"]), own["tries"][0]["text"]) == (10, mistake.text)
    assert (opponents["rack"], opponents["tries"], opponents["move"]) == (None, [], own["move"])
    assert (teachers["rack"], teachers["tries"]) == (None, own["tries"])
    play_to_end(match)
    assert replay(cast.teacher, match)["turns"][0]["rack"] == own["rack"]
    assert replay(cast.ben, match)["turns"][0]["rack"] is None


def test_a_replay_has_one_turn_for_each_entry_of_a_challenge_games_move_list(cast):
    match = start(cast, options={"challenges": True, "round_limit": 2})
    act(match, "lay", move=false_move(match))
    act(match, "challenge")
    match = play_to_end(match)
    turns = replay(cast.ana, match)["turns"]
    assert [turn["kind"] for turn in turns] == [entry["kind"] for entry in match.story["moves"]]
    assert (turns[0]["kind"], turns[0]["working"], len(turns[0]["rack"])) == ("withdrawn", None, 10)
    assert turns[0]["move"]["tiles"]
    assert (turns[1]["scores"], turns[1]["rack"]) == ([0, turns[1]["working"]["total"]], None)


@pytest.mark.parametrize("kind", ["unfinished", "resign"])
def test_tries_in_a_turn_that_never_ended_are_in_the_replay(cast, kind):
    match = start(cast)
    act(match, "lay", move=false_move(match))
    if kind == "resign":
        act(match, "resign")
    teaching.end_matches(cast.teacher, cast.classroom)
    [turn] = replay(cast.teacher, fresh(match))["turns"]
    assert (turn["kind"], len(turn["tries"])) == (kind, 1)


def test_a_review_that_is_cut_off_by_a_stop_is_done_later(cast, monkeypatch):
    def cut_off(*args, **options):
        raise searches.SearchInterruptedError

    match = play_to_end(start(cast, options={"round_limit": 1}))
    with monkeypatch.context() as stopping:
        stopping.setattr(searches, "background", cut_off)
        tasks.review_match(match.pk)
    assert not replay(cast.teacher, match)["reviewed"]
    tasks.review_match(match.pk)
    assert all(turn["review"] for turn in replay(cast.teacher, match)["turns"])
