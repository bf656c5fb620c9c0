"""Matches whose racks a test chooses."""

from unittest.mock import patch

from games.engine.actions import Setup
from games.engine.placing import without
from tests.matches import playing

SMATH_RACKS = ("1 2 2 6 10 12 + × - ?", "3 3 4 5 7 9 + + × ×")


def start_with(cast, racks, *players, **details):
    """`playing.start`, with the first seats' racks given. The rest of the bag is in order."""

    def deal(rules, seats, rng, first):
        dealt = tuple(face for rack in racks for face in rack.split())
        return Setup(seats, first, (*dealt, *without(rules.bag, dealt)))

    with patch("games.matches.services.starting.deal", deal):
        return playing.start(cast, *players, **details)


def start_smath(cast, *players, **details):
    return start_with(cast, SMATH_RACKS, *players, preset="brackets", **details)


def path_of(match):
    return f"/matches/{match.pk}/"
