"""Whose turn comes next, and when the game is over."""

from dataclasses import replace

from games.engine.catalog import GAMES
from games.engine.dealing import Shuffle, shuffle_to_open, split_racks
from games.engine.state import Ending, State

IDLE_ROUNDS = 3


def end_turn(state: State, laid: bool) -> State:
    """Count the turn of the player to move, and hand on to the next seat."""
    seat, player = state.to_move, state.players[state.to_move]
    state = state.with_player(seat, turns=player.turns + 1, idle_turns=player.idle_turns + 1)
    if laid:
        state = replace(state, players=tuple(replace(p, idle_turns=0) for p in state.players))
    return replace(state, to_move=(seat + 1) % len(state.players))


def carry_on(state: State, shuffle: Shuffle) -> State:
    """End the game, or skip on to the first seat that the rules let act."""
    while not (state.pending or state.ending):
        if ending := _ending(state):
            state = replace(state, ending=ending)
        elif state.to_move not in state.playing:
            state = replace(state, to_move=(state.to_move + 1) % len(state.players))
        elif _has_turn(state, state.to_move):
            break
        elif state.board.tiles or any(_has_turn(state, seat) for seat in state.playing):
            state = end_turn(replace(state, missed=(*state.missed, state.to_move)), laid=False)
        else:
            state = _deal_again(state, shuffle)
    return state


def _has_turn(state: State, seat: int) -> bool:
    rack = state.players[seat].rack
    if state.board.tiles:
        return bool(rack)
    return GAMES[state.rules.game].may_open(state.rules, rack)


def _deal_again(state: State, shuffle: Shuffle) -> State:
    """Swaps or resignations have left nobody able to open."""
    tiles = state.bag + tuple(face for player in state.players for face in player.rack)
    seats = state.playing
    order = shuffle_to_open(state.rules, tiles, len(seats), shuffle)
    racks, bag = split_racks(state.rules, order, len(seats))
    for seat, rack in zip(seats, racks, strict=True):
        state = state.with_player(seat, rack=rack)
    return replace(state, bag=bag)


def _ending(state: State) -> Ending | None:
    players = [state.players[seat] for seat in state.playing]
    if len(players) == 1:
        return Ending.RESIGNED
    if not state.bag:
        if GAMES[state.rules.game].ends_with_bag:
            return Ending.BAG_EMPTY
        if not any(player.rack for player in players):
            return Ending.ALL_PLAYED
    if min(player.idle_turns for player in players) >= (IDLE_ROUNDS if state.bag else 1):
        return Ending.NO_TILES_LAID
    if state.round_limit and min(player.turns for player in players) >= state.round_limit:
        return Ending.ROUND_LIMIT
    return None
