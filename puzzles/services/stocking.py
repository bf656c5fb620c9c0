"""The workers' side of the stock: the only code on the site that generates puzzles."""

import logging
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import F, Max
from django.utils import timezone

from classroom.common.searches import SearchFailedError, SearchInterruptedError, background
from classroom.common.statements import insert_many
from classroom.rosters.models import Classroom
from games.engine.rules import Rules
from puzzles.generation.batch import Made, run_batch
from puzzles.generation.themes import BEST_MOVE
from puzzles.generation.variety import WINDOW
from puzzles.kinds.registry import KINDS
from puzzles.models import Puzzle, PuzzleSet, Shelf, Tag
from puzzles.models.stock import rules_fields
from puzzles.selectors.daily import daily_order, game_and_preset, usable_kind
from puzzles.selectors.stock import puzzles_for, short_shelves
from puzzles.services.offering import offer_what_is_due
from puzzles.services.shelves import keep_reserves, reserve_of, stock_up

logger = logging.getLogger(__name__)

BATCH_SIZE = 4
RESERVE_BATCH_SIZE = 12  # nobody waits for these, and each batch costs the server some 15 ms
PATIENCE = 8  # barren batches in a row, before a shelf rests
FAIR_TURN = 4  # every fourth batch goes to the shelf that has waited longest
LONGEST_REST = timedelta(days=1)


def review_stock() -> None:
    """Orders whatever is in use, and hands out what has been made."""
    running = Classroom.objects.filter(archived_at=None).order_by()
    in_use = set()
    for game, usual, chosen in running.values_list("game", "preset", "daily_choice__puzzle_kind"):
        rules = game_and_preset(Classroom(game=game, preset=usual))
        in_use.add((*rules, chosen))
    sets = PuzzleSet.objects.filter(classroom__archived_at=None)
    wanted = in_use | set(sets.values_list("game", "preset", "puzzle_kind").distinct())
    for game, preset, chosen in sorted(wanted, key=str):
        keep_reserves([(game, preset)], usable_kind(game, preset, chosen))
    # Before there is any class, get ready for one with the default rules.
    for rules in set() if in_use else {game_and_preset(Classroom())}:
        order = daily_order(*rules)
        stock_up(*rules, order, reserve_of(order), Shelf.Urgency.RESERVE)
    offer_what_is_due()


def make_next_batch() -> bool:
    """Makes a few puzzles for the most urgent shelf. False if no shelf wants any.

    Workers never share a seed, and a batch that is lost or made twice does no harm: the next
    one counts what the shelf holds afresh.
    """
    while shelf := _claim_batch():
        held = puzzles_for(shelf.game, shelf.preset, shelf.order).count()
        if held < shelf.target:
            stored = 0
            try:
                stored = _make(shelf, shelf.target - held)
            finally:  # so that a shelf whose maker has a fault comes to rest too
                _note_yield(shelf, stored)
            offer_what_is_due(only=(shelf.game, shelf.preset))
            return True
        Shelf.objects.filter(pk=shelf.pk, target__lte=held).update(urgency=None)
    return False


def store(rules: Rules, made: Made, puzzle_kind: str = BEST_MOVE) -> Puzzle | None:
    """None if the stock already has it, or its mirror image."""
    kind = KINDS[puzzle_kind]
    try:
        with transaction.atomic():
            puzzle = Puzzle.objects.create(
                **rules_fields(rules),
                fingerprint=made.fingerprint,
                puzzle_kind=puzzle_kind,
                format=kind.shape.format,
                details=dict(made.details),
                lines=list(made.lines),
                tiles=" ".join(made.rack),
                score=made.score,
                solution=str(made.solution),
                themes=list(made.themes),
                band=made.band,
                difficulty=made.difficulty,
                source=made.source,
                generator=kind.version,
            )
            insert_many([Tag(puzzle_id=puzzle.pk, name=name) for name in sorted(made.tags)])
    except IntegrityError:
        return None
    return puzzle


@transaction.atomic
def _claim_batch() -> Shelf | None:
    """Shelves that are equally urgent take turns, and no amount of urgent work shuts out the rest.

    Only a class with no puzzle for today, whose shelf still yields, never gives way.
    """
    turn = Shelf.objects.aggregate(last=Max("last_turn", default=0))["last"] + 1
    short = short_shelves().select_for_update()
    shelf = short.order_by("urgency", "last_turn", "pk").first()
    if shelf is None:
        return None
    if turn % FAIR_TURN == 0 and (shelf.urgency != Shelf.Urgency.DAILY or shelf.barren_batches):
        shelf = short.order_by("last_turn", "urgency", "pk").first() or shelf
    Shelf.objects.filter(pk=shelf.pk).update(batches=F("batches") + 1, last_turn=turn)
    return shelf


def _make(shelf: Shelf, missing: int) -> int:
    rules, order, kind = shelf.rules, shelf.order, shelf.kind_of_puzzle
    latest = puzzles_for(shelf.game, shelf.preset, order).reverse()[:WINDOW]
    earlier = [kind.variety_key(puzzle.content.solution) for puzzle in latest][::-1]
    seed = f"{order.tag}/{shelf.band}/{shelf.batches}"
    # A class with no puzzle for today should not wait for a whole batch.
    sizes: dict[int | None, int] = {
        Shelf.Urgency.DAILY: 1,
        Shelf.Urgency.ASSIGNED: BATCH_SIZE,
    }
    size = min(missing, sizes.get(shelf.urgency, RESERVE_BATCH_SIZE))
    rounds = kind.rounds_a_batch(rules)
    try:
        batch = background(run_batch, kind.maker(), rules, order, seed, earlier, size, rounds)
    except SearchInterruptedError:
        return 0  # as at any Ctrl+C, so it is no news
    except SearchFailedError:
        logger.warning("A batch of puzzles for the shelf %s did not finish", shelf)
        return 0
    return sum(store(rules, made, kind.name) is not None for made in batch)


def _note_yield(shelf: Shelf, stored: int) -> None:
    """A kind of puzzle that is not to be found is tried ever more rarely."""
    shelves = Shelf.objects.filter(pk=shelf.pk)
    if stored:
        shelves.update(barren_batches=0, rests_until=None)
        # Whoever still waits says so again, and the rest of the shelf can take its turn.
        shelves.filter(urgency__lt=Shelf.Urgency.PRACTICE).update(urgency=Shelf.Urgency.PRACTICE)
        return
    barren = min(shelf.barren_batches + 1, 2 * PATIENCE)
    rest = min(timedelta(minutes=1) * 4 ** max(0, barren - PATIENCE), LONGEST_REST)
    rests_until = timezone.now() + rest if barren >= PATIENCE else None
    shelves.update(barren_batches=barren, rests_until=rests_until)
