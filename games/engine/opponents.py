"""Computer opponents. They get a seat's view, so they know only what a player knows."""

from random import Random

from games.engine.actions import Action, Kind
from games.engine.strategies import STRATEGIES
from games.engine.strategy import Position
from games.engine.verdict import Accepted
from games.engine.view import View


def top_level(game: str) -> int:
    """Levels run from 1 to this."""
    return STRATEGIES[game].top_level


def check_level(game: str, level: int) -> None:
    if not 1 <= level <= top_level(game):
        raise ValueError(f"The levels of {game} are 1 to {top_level(game)}, not {level}.")


def choose_action(view: View, level: int, seed: int | str) -> Action:
    """What the bot does in an awaited seat. The same view, level and seed give the same action."""
    check_level(view.rules.game, level)
    if view.pending:
        return _check_pending(view)
    strategy, rng = STRATEGIES[view.rules.game], Random(seed)
    position = Position(view.rules, view.board, view.rack)
    if view.rules.options.challenges and (slip := strategy.slip(position, level, rng)):
        return Action(Kind.LAY, view.seat, slip)
    return _lay_or_swap(view, strategy.play(position, level, view.bag_size, rng))


def fallback_action(view: View) -> Action:
    """A legal action found without the solver, for when a search has failed or overrun."""
    if view.pending:
        return _check_pending(view)
    position = Position(view.rules, view.board, view.rack)
    return _lay_or_swap(view, STRATEGIES[view.rules.game].quick_move(position))


def _check_pending(view: View) -> Action:
    # Every level catches a false equation: one left on the board would teach it.
    assert view.pending is not None
    true = all(map(STRATEGIES[view.rules.game].is_true, view.pending.lines))
    return Action(Kind.ACCEPT if true else Kind.CHALLENGE, view.seat)


def _lay_or_swap(view: View, move: Accepted | None) -> Action:
    if move:
        return Action(Kind.LAY, view.seat, move.placement.move)
    if tiles := STRATEGIES[view.rules.game].discards(view.rack)[: view.bag_size]:
        return Action(Kind.SWAP, view.seat, tiles=tiles)
    return Action(Kind.PASS, view.seat)
