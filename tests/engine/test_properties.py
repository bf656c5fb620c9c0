"""Seeded games with every kind of action, on every preset."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.engine.actions import Action, Kind, Setup
from games.engine.catalog import make_rules
from games.engine.dealing import deal, shuffled
from games.engine.opponents import fallback_action
from games.engine.result import result_of
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.strategies import STRATEGIES
from games.engine.strategy import Position
from games.engine.turns import perform, replay, start
from games.engine.view import view_for
from tests.engine.tables import PRESETS


def random_action(state, rng):
    seat = rng.choice(state.awaited)
    view, roll = view_for(state, seat), rng.random()
    if roll < 0.01:
        return Action(Kind.RESIGN, rng.choice(state.playing))
    if roll < 0.013:
        return Action(rng.choice([Kind.LAST_ROUND, Kind.END]))
    if state.pending:
        return Action(rng.choice([Kind.ACCEPT, Kind.ACCEPT, Kind.CHALLENGE]), seat)
    if roll < 0.1:
        return Action(Kind.PASS, seat)
    if roll < 0.2 and state.bag:
        return Action(Kind.SWAP, seat, tiles=view.rack[: rng.randint(1, len(state.bag))])
    position = Position(state.rules, view.board, view.rack)
    if state.rules.options.challenges and (
        slip := STRATEGIES[state.rules.game].slip(position, 1, rng)
    ):
        return Action(Kind.LAY, seat, slip)
    return fallback_action(view)


@pytest.fixture(
    scope="module",
    params=[(*preset, players) for preset in PRESETS for players in (2, 3, 4)],
    ids=str,
)
def game(request):
    name, preset, players = request.param
    rng = Random(str(request.param))
    options = {}
    if name == "smath":
        options = {"challenges": players != 3, "rack_size": rng.choice([5, 8, 10])}
    rules = make_rules(name, preset, options)
    setup = deal(rules, players, rng)
    states, log = [start(rules, setup)], []
    # Every third round lays a tile or ends the game, and each turn is at most one action a seat.
    longest = len(rules.bag) * 3 * players * players
    while not states[-1].ending and len(log) < longest:
        outcome = perform(states[-1], random_action(states[-1], rng), rng)
        states.append(outcome.state)
        log.append(outcome.action)
    return setup, log, states


def through_json(value):
    return json.loads(json.dumps(value.to_json()))


def test_every_game_ends_with_a_winner_who_did_not_resign(game):
    last = game[2][-1]
    assert set() < set(result_of(last).winners) <= set(last.playing)


def test_tiles_are_conserved(game):
    for state in game[2]:
        laid = [tile.rack_face for tile in state.board.tiles.values() if tile.rack_face]
        held = [face for player in state.players for face in player.rack]
        assert Counter([*laid, *held, *state.bag]) == Counter(state.rules.bag)


def test_a_stored_log_replays_to_the_same_state(game):
    setup, log, states = game
    rules = Rules.from_json(through_json(states[0].rules))
    actions = [Action.from_json(through_json(action)) for action in log]
    assert replay(rules, Setup.from_json(through_json(setup)), actions) == states[-1]


def test_a_snapshot_restores_the_state(game):
    for state in game[2]:
        assert State.from_json(state.rules, through_json(state)) == state


def test_a_view_is_the_same_however_the_hidden_tiles_lie(game):
    rng = Random(0)
    for state in game[2]:
        seat = state.to_move
        others = [other for other in range(len(state.players)) if other != seat]
        hidden = state.bag + tuple(face for other in others for face in state.players[other].rack)
        hidden, mixed = shuffled(hidden, rng), state
        for other in others:
            size = len(state.players[other].rack)
            mixed, hidden = mixed.with_player(other, rack=hidden[:size]), hidden[size:]
        mixed = replace(mixed, bag=hidden)
        assert view_for(mixed, seat) == view_for(state, seat)
        assert view_for(mixed, None) == view_for(state, None)
        assert view_for(state, None).rack == ()
