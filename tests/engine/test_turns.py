from dataclasses import replace
from random import Random

import pytest

from games.engine.actions import Setup
from games.engine.catalog import make_rules
from games.engine.dealing import deal
from games.engine.placing import without
from games.engine.result import result_of
from games.engine.turns import perform, replay, start
from games.engine.view import view_for
from tests.engine.tables import action, play, refusal, table

TRUE = "0 lay H8 across 2 + 3 = 5"
FALSE = "0 lay H8 across 2 + 3 = 6"
RACK = "2 3 5 6 +"


def finals(state):
    return [(standing.score, standing.rank) for standing in result_of(state).standings]


@pytest.mark.parametrize("seed", range(40))
def test_the_highest_number_drawn_starts_and_the_tiles_go_back(seed):
    rules = make_rules("smath", "box")
    setup = deal(rules, 4, Random(seed))
    numbers = [(seat, int(face)) for seat, face in setup.draws if face.isdigit()]
    seats = [0, 1, 2, 3]
    while len(seats) > 1:
        drawn, numbers = dict(numbers[: len(seats)]), numbers[len(seats) :]
        seats = [seat for seat in seats if drawn[seat] == max(drawn.values())]
    assert (seats, numbers) == ([setup.first], [])
    assert sorted(setup.bag) == sorted(rules.bag)


def test_a_named_first_player_needs_no_draw():
    setup = deal(make_rules("smath", "add"), 3, Random(0), first=2)
    assert (setup.first, setup.draws) == (2, ())


@pytest.mark.parametrize(("players", "first"), [(1, None), (5, None), (2, 2)])
def test_a_table_seats_two_to_four(players, first):
    with pytest.raises(ValueError, match="players"):
        deal(make_rules("smath", "add"), players, Random(0), first)


def test_a_move_scores_refills_and_hands_on():
    state = play(table(RACK, "1", bag="7 8 9 10 11"), TRUE)
    assert (state.players[0].rack, state.players[0].score) == (("6", "7", "8", "9", "10"), 10)
    assert (state.bag, state.awaited) == (("11",), (1,))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (FALSE, "false"),
        ("1 pass", "not_your_turn"),
        ("7 resign", "not_your_turn"),
        ("0 swap", "cannot_swap"),
        ("0 swap 2 3", "cannot_swap"),
        ("0 swap 9", "not_on_rack"),
        ("1 challenge", "nothing_to_challenge"),
    ],
)
def test_an_action_against_the_rules_is_refused(text, reason):
    assert refusal(table(RACK, "1", bag="7"), text) == reason


@pytest.mark.parametrize(("game", "racks"), [("smath", {"7"}), ("sequence", {"4", "7"})])
def test_only_sequence_can_draw_back_a_swapped_tile(game, racks):
    state = table("4", "5", bag="7", game=game)
    swaps = (perform(state, action("0 swap 4"), Random(seed)) for seed in range(20))
    assert {swap.state.players[0].rack[0] for swap in swaps} == racks


def test_a_player_with_no_centre_tile_misses_the_turn():
    rules = make_rules("sequence", "box")
    rack = ("1", "2", "3", "8", "9", "10", "1", "2", "4")
    state = start(rules, Setup(2, 0, rack + without(rules.bag, rack)))
    assert (state.missed, state.to_move) == ((0,), 1)
    assert refusal(state, "0 swap 1") == "not_your_turn"


def test_the_tiles_are_dealt_again_when_nobody_can_open():
    state = play(table("1", "2", "4", game="sequence"), "2 resign")
    assert [len(player.rack) for player in state.players] == [8, 8, 0]
    assert set(state.players[state.to_move].rack) & set("4567")


def test_a_log_that_does_not_match_the_bag_is_refused():
    rules = make_rules("smath", "add")
    with pytest.raises(ValueError, match="does not match"):
        replay(rules, deal(rules, 2, Random(0)), [replace(action("0 resign"), shuffles=(("1",),))])


def test_three_idle_rounds_end_the_game_and_racks_cost_their_points():
    state = play(table("11", "1 ?"), *["0 pass", "1 pass"] * 2, "0 pass")
    assert result_of(state) is None
    state = play(state, "1 pass")
    assert (state.ending, finals(state)) == ("no_tiles_laid", [(-5, 2), (-1, 1)])
    assert refusal(state, "0 pass") == "game_over"


def test_one_idle_round_is_enough_once_the_bag_is_empty():
    state = play(table(RACK, "1", bag=""), TRUE, "1 pass")
    assert not state.ending
    assert play(state, "0 pass").ending == "no_tiles_laid"


def test_an_empty_rack_is_skipped_until_every_tile_is_played():
    state = play(table("2 3 5 +", "5 2", bag=""), TRUE, "1 lay L8 down 5 = 5")
    assert (state.missed, state.to_move) == ((0,), 1)
    assert play(state, "1 lay H8 down 2 = 2").ending == "all_played"


def test_sequence_ends_with_the_bag_and_tiles_just_drawn_cost_too():
    state = play(table("4 5 9", "1", bag="2 3", game="sequence"), "0 lay F8 across 4 5")
    assert (state.ending, finals(state)) == ("bag_empty", [(1, 1), (-1, 2)])


def test_a_resigner_ranks_last_and_returns_their_tiles():
    state = play(table(RACK, "1", "2", bag="7 7 7 7"), TRUE, "0 resign")
    assert (sorted(state.bag), state.ending) == (["6", "7", "7", "7", "7"], None)
    assert play(state, "1 pass", "2 pass").to_move == 1
    state = play(state, "1 resign")
    assert (state.ending, finals(state)) == ("resigned", [(10, 2), (0, 2), (-1, 1)])


def test_a_round_limit_gives_equal_turns_and_racks_cost_nothing():
    state = play(table("11", "1", round_limit=2), "0 pass", "1 pass", "0 pass")
    assert not state.ending
    state = play(state, "1 pass")
    assert (state.ending, state.round, result_of(state).winners) == ("round_limit", 2, (0, 1))


def test_the_last_round_ends_with_the_seat_before_the_starter():
    state = replace(table("1", "2", "3"), to_move=2)
    state = play(state, "2 pass", "last_round", "0 pass")
    assert not state.ending
    assert play(state, "1 pass").ending == "round_limit"


def test_the_teacher_ends_a_game_with_scores_as_they_stand():
    assert finals(play(table(RACK, "11"), TRUE, "end")) == [(10, 1), (0, 2)]


class TestChallenges:
    def laid(self, move, bag=None):
        return play(table(RACK, "1", "2", bag=bag, challenges=True), move)

    def test_play_waits_for_every_opponent_before_the_refill(self):
        state = play(self.laid(TRUE), "2 accept")
        assert (state.awaited, view_for(state, 0).rack) == ((1,), ("6",))
        assert refusal(state, "0 pass") == "not_your_turn"
        assert refusal(state, "2 challenge") == "nothing_to_challenge"
        assert refusal(state, "0 accept") == "nothing_to_challenge"
        assert len(play(state, "1 accept").players[0].rack) == 5

    def test_a_false_move_goes_back_with_its_brackets_and_costs_the_turn(self):
        state = play(self.laid("0 lay H8 across (2 + 3) = 6"), "2 challenge")
        assert (state.board.tiles, state.board.pairs, state.to_move) == ({}, frozenset(), 1)
        assert (" ".join(state.players[0].rack), state.players[0].score) == (RACK, 0)
        assert state.players[0].idle_turns == 1

    def test_a_wrong_challenge_costs_nothing(self):
        state = play(self.laid(TRUE), "1 challenge")
        assert ([player.score for player in state.players], state.to_move) == ([10, 0, 0], 1)

    def test_an_unchallenged_false_equation_stays_and_scores(self):
        assert play(self.laid(FALSE), "1 accept", "2 accept").players[0].score == 13

    def test_every_other_fault_is_refused_at_once(self):
        state = table("2 3 6 -", "1", preset="times", challenges=True)
        assert refusal(state, "0 lay H8 across 2 - 3 = 6") == "not_whole"

    def test_a_challenge_covers_a_line_made_sideways(self):
        lines = ["G6 across 1 = 1", "C8 across 5 = 5 +"]
        state = play(table("1", "2", lines=lines, challenges=True), "0 lay G6 down 1 = 1")
        assert [line.text for line in state.pending.lines] == ["1 = 1", "5 = 5 + 1"]
        assert play(state, "1 challenge").players[0].score == 0

    def test_the_last_move_can_be_challenged_too(self):
        state = table("1", RACK, challenges=True, round_limit=1)
        state = play(state, "0 pass", FALSE.replace("0", "1", 1))
        assert not state.ending
        assert finals(play(state, "0 challenge")) == [(0, 1), (0, 1)]

    def test_resigning_withdraws_ones_own_move_and_accepts_anothers(self):
        assert not play(self.laid(TRUE), "0 resign").board.tiles
        assert play(self.laid(TRUE), "1 accept", "2 resign").players[0].score == 10
