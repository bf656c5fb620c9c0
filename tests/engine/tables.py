"""Positions and games for the engine's tests, written in notation."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from games.engine.actions import Action, Kind
from games.engine.catalog import GAMES, make_rules
from games.engine.notation import parse_move, parse_rack
from games.engine.placing import without
from games.engine.referee import board_from_lines, judge
from games.engine.state import Player, State
from games.engine.turns import perform
from games.engine.verdict import IllegalMoveError

PRESETS = [(name, preset) for name, game in GAMES.items() for preset in game.presets]


def cases(name):
    text = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()]


def position(rack, lines=(), game="smath", preset="box", **options):
    rules = make_rules(game, preset, options)
    return rules, board_from_lines(rules, lines), parse_rack(rack)


def verdict(move, rack, lines=(), **rules):
    return judge(*position(rack, lines, **rules), parse_move(move))


def table(*racks, lines=(), bag=None, **rules):
    """A game with these racks, seat 0 to move. The bag is every other tile unless given."""
    rules, board, _ = position("", lines, **rules)
    players = tuple(Player(parse_rack(rack)) for rack in racks)
    held = [face for player in players for face in player.rack]
    tiles = without(rules.bag, held) if bag is None else parse_rack(bag)
    return State(rules, board, players, tiles, 0, rules.options.round_limit)


def action(text):
    """Such as `0 lay H8 across 5 = 5`, `1 swap 2 +`, `1 pass` or `end`."""
    if not text[0].isdigit():
        return Action(Kind(text))
    seat, kind, *rest = text.split(maxsplit=2)
    bare = Action(Kind(kind), int(seat))
    if kind == "lay":
        return replace(bare, move=parse_move(rest[0]))
    return replace(bare, tiles=parse_rack(" ".join(rest)))


def play(state, *texts):
    for text in texts:
        state = perform(state, action(text), Random(0)).state
    return state


def refusal(state, text):
    with pytest.raises(IllegalMoveError) as caught:
        play(state, text)
    return caught.value.refused.reason
