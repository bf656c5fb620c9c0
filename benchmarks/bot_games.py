"""Seeded games between bots, for the benchmarks."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from games.engine.actions import Kind
from games.engine.adaptive import LOSS, SHARED, WIN
from games.engine.dealing import deal
from games.engine.opponents import choose_action
from games.engine.result import result_of
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.turns import perform, start
from games.engine.view import view_for

Player = Callable[[Random], int]
"""Gives the level at which to play the next turn."""


@dataclass(frozen=True)
class Turn:
    level: int
    laid: bool
    cpu_seconds: float


@dataclass(frozen=True)
class Played:
    state: State
    turns: tuple[Turn, ...]

    @property
    def outcome(self) -> float:
        """For seat 0."""
        result = result_of(self.state)
        assert result is not None
        return LOSS if 0 not in result.winners else WIN if len(result.winners) == 1 else SHARED


def steady(level: int) -> Player:
    return lambda _: level


def play(rules: Rules, players: Sequence[Player], first: int, seed: str) -> Played:
    rng = Random(seed)
    state = start(rules, deal(rules, len(players), rng, first))
    turns = []
    while not state.ending:
        seat = state.awaited[0]
        level, began = players[seat](rng), time.process_time()
        action = choose_action(view_for(state, seat), level, rng.getrandbits(32))
        turns.append(Turn(level, action.kind is Kind.LAY, time.process_time() - began))
        state = perform(state, action, rng).state
    return Played(state, tuple(turns))
