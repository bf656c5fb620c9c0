"""The games, and the rules that their presets and options make."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from games.engine.game import Game
from games.engine.messages import Message, gettext_noop
from games.engine.options import RulesError, override
from games.engine.rules import Rules, TileKind
from games.engine.sequence.game import Sequence
from games.engine.smath.game import Smath

GAMES: Mapping[str, Game] = {game.name: game for game in (Smath(), Sequence())}


def make_rules(game: str, preset: str, options: Mapping[str, object] | None = None) -> Rules:
    """Raises `RulesError` for an unknown game or preset, or a bad option."""
    if game not in GAMES:
        template = gettext_noop("Choose one of these games: %(names)s.")
        raise RulesError(Message.of(template, names=", ".join(GAMES)))
    kind = GAMES[game]
    if preset not in kind.presets:
        template = gettext_noop("Choose one of these presets: %(names)s.")
        raise RulesError(Message.of(template, names=", ".join(kind.presets)))
    chosen = override(kind.presets[preset].options, options or {}, kind.option_names)
    data = _data(game)
    tiles = tuple(TileKind(face, *values) for face, values in data["tiles"].items())
    rack_size = chosen.rack_size or data["rack_size"]
    return Rules(
        game=game,
        preset=preset,
        options=chosen,
        layout=tuple("".join(row.split()) for row in data["board"].strip().splitlines()),
        tiles=kind.tiles_in_play(tiles, chosen),
        rack_size=rack_size,
        full_rack_bonus=data["full_rack_bonus"] if rack_size == data["rack_size"] else 0,
    )


@cache
def _data(game: str) -> dict[str, Any]:
    return tomllib.loads((files("games.engine") / game / f"{game}.toml").read_text("utf-8"))
