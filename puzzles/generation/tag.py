"""Stage 3: one predicate for each theme. A puzzle has a theme only if every best move has it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise

from games.engine.board import BLANK, EQUALS, OPERATIONS, Direction, Line
from games.engine.rules import Rules
from games.engine.smath.arithmetic import Step, work_out
from games.engine.smath.expression import Operation
from games.engine.smath.facts import real_facts
from games.engine.verdict import Placement
from puzzles.generation.themes import (
    COUNT,
    TABLE_SIGNS,
    TABLES,
    Order,
    Theme,
    fact_tag,
    table_tag,
    themes_of,
)

MANY_TOUCHES = 3


def themes(rules: Rules, best: Iterable[Placement]) -> tuple[Theme, ...]:
    moves = tuple(best)
    return tuple(
        theme for theme in themes_of(rules) if all(PREDICATES[theme](rules, move) for move in moves)
    )


def table_tags(rules: Rules, best: Iterable[Placement]) -> set[str]:
    """The times tables that every best move uses."""
    return set.intersection(*map(_tables, best)) if rules.game == "smath" else set()


def fact_tags(rules: Rules, move: Placement) -> set[str]:
    """The facts in one move, by which practice brings a missed one back."""
    if rules.game == "smath":
        return {fact_tag(sign, left, right) for sign, left, right, _ in _whole_facts(move)}
    return {
        fact_tag(COUNT, int(move.after.tiles[low].face), int(move.after.tiles[high].face))
        for low, high in pairwise(move.move.squares)
        if low in move.new or high in move.new
    }


def has_tag(rules: Rules, move: Placement, order: Order) -> bool:
    if order.table:
        return order.tag in _tables(move)
    return not order.theme or PREDICATES[Theme(order.theme)](rules, move)


def is_worth_showing(rules: Rules, move: Placement) -> bool:
    """An answer should teach something, and so hold no padding such as `× 1` or `5 = 5`."""
    if rules.game != "smath":
        return len(move.new) > 1 or sum(map(move.before.touches, move.new)) > 1
    new = [step for step in _steps(move.move) if not set(step.node.squares).isdisjoint(move.new)]
    cancels = (step.sign in ("-", "÷") and step.left == step.right for step in new)
    return all(step.is_real_fact for step in new) and not all(cancels)


def _steps(line: Line) -> list[Step]:
    return [step for side in work_out(line) for step in side.steps]


def _laid_facts(move: Placement) -> list[Step]:
    """The real facts whose sign is a tile from the rack: no blank, and not swallowed by a zero."""
    signs = {square for square in move.new if not move.after.tiles[square].blank}
    facts = (step for side in work_out(move.move) for step in real_facts(side))
    return [step for step in facts if step.node.square in signs]


def _whole_facts(move: Placement) -> Iterator[tuple[str, int, int, int]]:
    for step in _laid_facts(move):
        numbers = (step.left, step.right, step.result or 0)
        if all(number >= 0 and number.denominator == 1 for number in numbers):
            yield step.sign, int(numbers[0]), int(numbers[1]), int(numbers[2])


def _tables(move: Placement) -> set[str]:
    """`12 ÷ 4 = 3` belongs to the tables of 4 and of 3."""
    tags = set()
    for sign, left, right, result in _whole_facts(move):
        factors = (left, right) if sign == "×" else (right, result)
        if sign in TABLE_SIGNS and max(factors) <= TABLES[-1]:
            tags |= {table_tag(sign, factor) for factor in factors if factor in TABLES}
    return tags


def _lays(sign: str, rules: Rules, move: Placement) -> bool:
    return any(step.sign == sign for step in _laid_facts(move))


def _needs_order(rules: Rules, move: Placement) -> bool:
    """A product or quotient follows a + or -, where working from the left would go wrong."""
    steps = [step for side in work_out(move.move) for step in real_facts(side)]
    real = {step.node for step in steps}
    return any(
        step.sign in ("+", "-")
        and isinstance(later := step.node.right, Operation)
        and later.sign in ("×", "÷")
        and not later.bracketed
        and later in real
        and not {step.node.square, later.square}.isdisjoint(move.new)
        for step in steps
    )


def _lays_brackets(rules: Rules, move: Placement) -> bool:
    return move.after.pairs != move.before.pairs


def _extends(rules: Rules, move: Placement) -> bool:
    old = set(move.move.squares) - set(move.new)
    return any(square.step(move.move.direction) in old for square in old)


def _chains(rules: Rules, move: Placement) -> bool:
    signs = sum(tile.face == EQUALS for tile in move.move.tiles)
    return signs > 1 and any(tile.face == EQUALS for tile in move.new_tiles)


def _gains_bonus(rules: Rules, move: Placement) -> bool:
    return any(
        rules.line_bonus(square) > 1
        or (rules.tile_bonus(square) > 1 and not tile.blank and tile.face != EQUALS)
        for square, tile in zip(move.new, move.new_tiles, strict=True)
    )


def _lays_blank(rules: Rules, move: Placement) -> bool:
    return BLANK in move.used


def _joins(before: bool, after: bool, rules: Rules, move: Placement) -> bool:
    """Whether the new run has an old tile just before it and just after it, as asked."""
    ways = list(Direction) if len(move.new) == 1 else [move.move.direction]
    old = move.before.tiles
    return any(
        (move.new[0].step(way, -1) in old, move.new[-1].step(way) in old) == (before, after)
        for way in ways
    )


def _touches_many(rules: Rules, move: Placement) -> bool:
    return sum(map(move.before.touches, move.new)) >= MANY_TOUCHES


PREDICATES: dict[Theme, Callable[[Rules, Placement], bool]] = {
    **{Theme(sign): partial(_lays, sign) for sign in OPERATIONS},
    Theme.ORDER: _needs_order,
    Theme.BRACKETS: _lays_brackets,
    Theme.EXTENDING: _extends,
    Theme.CHAIN: _chains,
    Theme.BONUS: _gains_bonus,
    Theme.BLANK: _lays_blank,
    Theme.COUNTING_ON: partial(_joins, True, False),
    Theme.COUNTING_BACK: partial(_joins, False, True),
    Theme.GAP: partial(_joins, True, True),
    Theme.TOUCHING: _touches_many,
}
