"""Runs the stages over seeded games. The same rules, order and seed give the same puzzles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from random import Random

from games.engine.board import Move, Rack
from games.engine.rules import Rules
from puzzles.generation import tag
from puzzles.generation.bands import first_difficulty
from puzzles.generation.find import Candidate, find
from puzzles.generation.positions import self_play
from puzzles.generation.themes import LAST_EASY_TABLE, Band, Order, Theme, bands_of
from puzzles.generation.variety import Variety, equation, fingerprint
from puzzles.generation.verify import Proof, verify

VERSION = 1
"""Raise it when a seed would give other puzzles."""


@dataclass(frozen=True)
class Made:
    lines: tuple[str, ...]
    rack: Rack
    score: int
    solution: Move
    themes: tuple[Theme, ...]
    tags: frozenset[str]
    """Its themes, times tables and facts."""
    band: Band
    difficulty: float
    equations: frozenset[str]
    fingerprint: str
    source: str


def generate(
    rules: Rules, order: Order, seed: int | str, earlier: Iterable[str] = ()
) -> Iterator[list[Made]]:
    """What each game in turn yields, which is often nothing. It never ends by itself."""
    order.check(rules)
    variety = Variety(earlier)
    for game in count():
        yield list(_from_game(rules, order, f"{seed}/{game}", variety))


def make_batch(
    rules: Rules, order: Order, seed: str, earlier: Iterable[str], size: int, most_games: int
) -> list[Made]:
    """One small job: it stops at `size` puzzles or a few more, or else after `most_games`."""
    batch: list[Made] = []
    for made in islice(generate(rules, order, seed, earlier), most_games):
        batch += made
        if len(batch) >= size:
            break
    return batch


def _from_game(rules: Rules, order: Order, source: str, variety: Variety) -> Iterator[Made]:
    rng = Random(f"{rules.game}/{rules.preset}/{source}")
    band = Band(order.band) if order.band else rng.choice(_usual_bands(order))
    for position in self_play(rules, band, rng):
        for candidate in find(position, order, band, rng):
            proof = verify(candidate)
            made = _tagged(candidate, proof, source) if isinstance(proof, Proof) else None
            if made and _fills(order, made) and variety.admit(made.fingerprint, made.equations):
                yield made
                break  # A second rack on the same board would look like a repeat.


def _usual_bands(order: Order) -> tuple[Band, ...]:
    """A times table should not be buried in a search for `10 × 8 + 3 = 11 × 7 + 6`."""
    if not order.table:
        return bands_of(order.theme)
    return (Band.MEDIUM,) if order.table > LAST_EASY_TABLE else (Band.EASY, Band.MEDIUM)


def _tagged(candidate: Candidate, proof: Proof, source: str) -> Made | None:
    position, rack = candidate.position, candidate.rack
    rules = position.rules
    themes = tag.themes(rules, proof.readings)
    solution = min(
        (move for move in proof.readings if tag.is_worth_showing(rules, move)),
        key=lambda each: (len(each.move.brackets), len(each.move.tiles), str(each.move)),
        default=None,
    )
    if not (themes and solution):
        return None
    return Made(
        lines=position.lines,
        rack=rack,
        score=proof.score,
        solution=solution.move,
        themes=themes,
        tags=frozenset(themes)
        | tag.table_tags(rules, proof.readings)
        | tag.fact_tags(rules, solution),
        band=proof.band,
        difficulty=first_difficulty(rack, solution, proof.best_moves),
        equations=frozenset(equation(each.move) for each in proof.readings),
        fingerprint=fingerprint(rules, position.board, rack),
        source=source,
    )


def _fills(order: Order, made: Made) -> bool:
    return order.band in (0, made.band) and order.tag in ("", *made.tags)
