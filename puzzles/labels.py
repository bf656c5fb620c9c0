"""Themes and bands in the reader's language."""

from django.utils.translation import gettext

from games.engine.catalog import GAMES, make_rules
from puzzles.generation.themes import BAND_TITLES, THEME_TITLES, themes_of


def theme_title(theme: str) -> str:
    return gettext(THEME_TITLES[theme])


def band_title(band: int) -> str:
    return gettext(BAND_TITLES[band])


def theme_choices(game: str | None = None, preset: str = "box") -> list[tuple[str, str]]:
    """Without a game, the themes of every game."""
    themes = themes_of(make_rules(game, preset)) if game else THEME_TITLES
    return [(str(theme), theme_title(theme)) for theme in themes]


def band_choices() -> list[tuple[int, str]]:
    return [(int(band), band_title(band)) for band in BAND_TITLES]


def rules_title(game: str, preset: str) -> str:
    kind = GAMES[game]
    if len(kind.presets) == 1:
        return gettext(kind.title)
    return f"{gettext(kind.title)}: {gettext(kind.presets[preset].title)}"
