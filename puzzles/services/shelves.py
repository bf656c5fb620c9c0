"""Ordering puzzles. An order is only a row: the workers find it at their next sweep."""

from collections.abc import Iterable
from dataclasses import asdict

from django.db.models import Q

from games.engine.catalog import make_rules
from puzzles.generation.themes import Band, Order, bands_of, themes_of
from puzzles.models import Shelf
from puzzles.selectors.stock import LARGEST_SHELF, puzzles_for

DAYS_AHEAD = 14
PRACTICE_A_DAY = 3


def reserve_of(order: Order) -> int:
    """A puzzle a day on every theme, and a few a day of each band for practice."""
    return DAYS_AHEAD if order.tag else DAYS_AHEAD * PRACTICE_A_DAY


def stock_up(game: str, preset: str, order: Order, target: int, urgency: int) -> None:
    """Asks that the stock hold at least `target` such puzzles."""
    target = min(target, LARGEST_SHELF)
    if puzzles_for(game, preset, order).count() >= target:
        return
    shelf, _ = Shelf.objects.get_or_create(
        game=game,
        preset=preset,
        **asdict(order),
        defaults={"target": max(target, reserve_of(order)), "urgency": urgency},
    )
    shelves = Shelf.objects.filter(pk=shelf.pk)
    shelves.filter(target__lt=target).update(target=target)
    shelves.filter(Q(urgency=None) | Q(urgency__gt=urgency)).update(urgency=urgency)


def add_more(game: str, preset: str, order: Order, more: int, urgency: int) -> None:
    """Asks for `more` than the stock holds now, so asking twice orders no more than once."""
    stock_up(game, preset, order, puzzles_for(game, preset, order).count() + more, urgency)


def keep_reserves(presets: Iterable[tuple[str, str]]) -> None:
    """Gives every theme and band of these games and presets a shelf."""
    fields = ("game", "preset", "theme", "band")
    known = set(Shelf.objects.filter(table=0).values_list(*fields))
    shelves = [
        Shelf(
            game=game,
            preset=preset,
            theme=order.theme,
            band=order.band,
            target=reserve_of(order),
            urgency=Shelf.Urgency.RESERVE if order.theme else Shelf.Urgency.PRACTICE,
        )
        for game, preset in sorted(presets)
        for order in _every_order(game, preset)
        if (game, preset, order.theme, order.band) not in known
    ]
    Shelf.objects.bulk_create(shelves, ignore_conflicts=True)


def _every_order(game: str, preset: str) -> list[Order]:
    themes = themes_of(make_rules(game, preset))
    themed = [Order(theme, band) for theme in themes for band in bands_of(theme)]
    return [*(Order(band=band) for band in Band), *themed]
