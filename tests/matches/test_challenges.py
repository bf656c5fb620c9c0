import pytest

from games.matches.models import Turn
from tests.matches.playing import act, command, false_move, legal_action, legal_command, start


@pytest.fixture
def match(cast):
    return start(cast, cast.ana, cast.ben, cast.cleo, options={"challenges": True})


def test_a_false_move_is_laid_and_nothing_tells_that_it_is_false(cast, send, match):
    true_match = start(cast, cast.ana, cast.ben, cast.cleo, options={"challenges": True})
    seen = []
    for table, move in ((match, false_move(match)), (true_match, legal_action(match).move)):
        assert send(cast.ana, table, legal_command(table, move)).keys() == {"type", "re"}
        state = send(cast.ben, table, command("sync"))
        assert state["pending"].pop("lines") == [move.text]
        seen.append({key: state[key] for key in state.keys() - {"tiles", "re"}})
    assert seen[0] == seen[1]
    assert seen[0]["pending"]["waiting"] == [1, 2]


def test_a_right_challenge_sends_the_tiles_back_and_shows_the_calculator(cast, send, match):
    move = false_move(match)
    act(match, "lay", move=move)
    act(match, "challenge", seat=2)
    state = send(cast.ana, match, command("sync"))
    assert (state["tiles"], state["to_move"], len(state["you"]["rack"])) == ({}, 1, 10)
    assert state["moves"] == [{"seat": 0, "kind": "withdrawn", "text": move.text, "score": 0}]
    calculator = state["last"]["challenge"]
    assert (calculator["by"], calculator["lines"][0]["true"]) == (2, False)
    evidence = Turn.objects.last().evidence
    assert (evidence.student, evidence.kind) == (cast.cleo, "challenge")


def test_a_wrong_challenge_lets_the_move_score(cast, send, match):
    act(match, "lay", move=legal_action(match).move)
    act(match, "challenge", seat=1)
    state = send(cast.ana, match, command("sync"))
    assert state["last"]["challenge"]["lines"][0]["true"]
    assert [seat["score"] for seat in state["seats"]] == [state["last"]["working"]["total"], 0, 0]


def test_play_waits_for_every_opponent_and_only_then_refills_the_rack(cast, send, match):
    act(match, "lay", move=false_move(match))
    act(match, "accept", seat=1)
    state = send(cast.ana, match, command("sync"))
    assert (state["pending"]["waiting"], state["turn"]) == ([2], 0)
    assert len(state["you"]["rack"]) < 10
    assert send(cast.ben, match, command("challenge", seat=1, turn=0))["code"] == "stale"
    act(match, "accept", seat=2)
    state = send(cast.ana, match, command("sync"))
    assert (state["turn"], len(state["you"]["rack"]), state["last"]["challenge"]) == (1, 10, None)
    assert state["seats"][0]["score"] > 0


def test_a_teacher_accepts_for_a_child_which_is_not_the_childs_evidence(cast, send, match):
    accept = command("accept", seat=0, turn=0)
    assert send(cast.teacher, match, accept)["code"] == "stale"
    act(match, "lay", move=false_move(match))
    accept = command("accept", seat=1, turn=0)
    assert [send(cast.teacher, match, accept)["type"] for _ in range(2)] == ["ok", "ok"]
    turn = Turn.objects.last()
    assert (turn.position, turn.by, turn.student, turn.evidence) == (1, "teacher", None, None)


def test_an_announced_score_is_told_when_the_move_stands(cast, send):
    match = start(cast, options={"challenges": True, "announce_score": True})
    act(match, "lay", move=legal_action(match).move, announced=77)
    act(match, "accept")
    assert send(cast.ben, match, command("sync"))["last"]["announced"] == 77


def test_the_latest_tiles_that_stayed_are_named_through_turns_that_add_none(cast, send, match):
    move = legal_action(match).move
    act(match, "lay", move=move)
    act(match, "challenge")
    act(match, "lay", move=false_move(match))
    for kind, told in [("challenge", "withdrawn"), ("pass", "pass")]:
        act(match, kind)
        last = send(cast.ana, match, command("sync"))["last"]
        assert (last["kind"], last["squares"]) == (told, [str(each) for each in move.squares])
