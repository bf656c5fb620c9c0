"""Dealing the racks and drawing for the start."""

from collections.abc import Callable
from random import Random

from games.engine.actions import Setup
from games.engine.board import Rack
from games.engine.catalog import GAMES
from games.engine.rules import Rules

MIN_PLAYERS = 2
MAX_PLAYERS = 4

Shuffle = Callable[[Rack], Rack]


def deal(rules: Rules, players: int, rng: Random, first: int | None = None) -> Setup:
    """Make every choice of chance that starts a game. Without `first`, the players draw."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ValueError(f"A game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}.")
    if first is not None and not 0 <= first < players:
        raise ValueError(f"A game of {players} players has no seat {first}.")
    draws: tuple[tuple[int, str], ...] = ()
    if first is None:
        first, draws = _draw_for_start(rules.bag, players, rng)
    bag = shuffle_to_open(rules, rules.bag, players, lambda tiles: shuffled(tiles, rng))
    return Setup(players, first, bag, draws)


def shuffled(tiles: Rack, rng: Random) -> Rack:
    return tuple(rng.sample(tiles, len(tiles)))


def split_racks(rules: Rules, bag: Rack, players: int) -> tuple[list[Rack], Rack]:
    size = rules.rack_size
    return [bag[seat * size : (seat + 1) * size] for seat in range(players)], bag[players * size :]


def shuffle_to_open(rules: Rules, tiles: Rack, players: int, shuffle: Shuffle) -> Rack:
    """Shuffle until the deal gives somebody a rack that may open the game."""
    while True:
        bag = shuffle(tiles)
        racks, _ = split_racks(rules, bag, players)
        if any(GAMES[rules.game].may_open(rules, rack) for rack in racks):
            return bag


def _draw_for_start(
    bag: Rack, players: int, rng: Random
) -> tuple[int, tuple[tuple[int, str], ...]]:
    seats = list(range(players))
    draws = []
    while len(seats) > 1:
        tiles = list(shuffled(bag, rng))
        numbers: dict[int, int] = {}
        for seat in seats:
            while seat not in numbers:
                draws.append((seat, face := tiles.pop()))
                if face.isdigit():
                    numbers[seat] = int(face)
        seats = [seat for seat in seats if numbers[seat] == max(numbers.values())]
    return seats[0], tuple(draws)
