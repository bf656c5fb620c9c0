import json
from argparse import ArgumentTypeError
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from games.engine.catalog import GAMES, make_rules
from games.engine.notation import standard_signs
from games.engine.options import RulesError
from games.engine.rules import Rules
from puzzles.generation.batch import Made, generate
from puzzles.generation.themes import Order, themes_of
from puzzles.models import Puzzle
from puzzles.services.stocking import store

MOST_BARREN_GAMES = 500
SIGN_NAMES = {"addition": "+", "subtraction": "-", "multiplication": "×", "division": "÷"}


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text) <= 1_000_000):
        raise ArgumentTypeError("must be a whole number from 1 to 1000000")
    return int(text)


class Command(BaseCommand):
    help = "Makes proven puzzles and adds them to the stock. The same seed gives the same puzzles."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--game", required=True, help=" or ".join(GAMES))
        parser.add_argument("--preset", required=True, help="such as four-operations, or box")
        parser.add_argument("--count", required=True, type=_count, metavar="N")
        parser.add_argument("--seed", required=True, type=int, metavar="S")
        parser.add_argument("--theme", default="", help="a sign, or a name such as brackets")
        parser.add_argument("--dry-run", action="store_true", help="store nothing")
        parser.add_argument("--json", action="store_true", help="print a JSON object a puzzle")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            rules = make_rules(options["game"], options["preset"])
        except RulesError as error:
            raise CommandError(f"{options['game']} {options['preset']}: {error}") from None
        order = Order(_theme(rules, options["theme"]))
        count, storing = options["count"], not options["dry_run"]
        if storing:
            _check_database()
        stored = 0
        for done, made in enumerate(islice(_puzzles(rules, order, options["seed"]), count), 1):
            stored += storing and store(rules, made) is not None
            self._print(_as_json(rules, made) if options["json"] else _as_text(made))
            if done == count or done % max(1, min(10, count // 10)) == 0:
                self.stderr.write(f"{done} of {count} puzzles", style_func=str)
        if storing:
            summary = f"Added {stored} to the stock; {count - stored} were there already."
            self.stderr.write(summary, style_func=str)

    def _print(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _theme(rules: Rules, text: str) -> str:
    name = text.strip().lower()
    theme = standard_signs(name) if len(name) == 1 else SIGN_NAMES.get(name, name)
    if theme and theme not in themes_of(rules):
        raise CommandError(
            f"{rules.game} {rules.preset} has no theme {text!r}. "
            f"Choose one of: {', '.join(themes_of(rules))}."
        )
    return theme


def _check_database() -> None:
    try:
        Puzzle.objects.exists()
    except DatabaseError as error:
        raise CommandError(
            f"The database is not ready ({error}). Run `sumtiles migrate`, or add --dry-run."
        ) from None


def _puzzles(rules: Rules, order: Order, seed: int) -> Iterator[Made]:
    barren = 0
    for made in generate(rules, order, seed):
        barren = 0 if made else barren + 1
        if barren == MOST_BARREN_GAMES:
            raise CommandError(f"Stopped: {barren} games in a row gave no new puzzle of this kind.")
        yield from made


def _as_json(rules: Rules, made: Made) -> str:
    return json.dumps(
        {
            "game": rules.game,
            "preset": rules.preset,
            "lines": made.lines,
            "rack": " ".join(made.rack),
            "score": made.score,
            "solution": str(made.solution),
            "themes": made.themes,
        }
    )


def _as_text(made: Made) -> str:
    return (
        f"{' '.join(made.rack):<20} {made.solution!s:<40} {made.score:>4}  {' '.join(made.themes)}"
    )
