"""What one seat, or a spectator, may know of a game."""

from dataclasses import dataclass

from games.engine.board import Board, Rack
from games.engine.placing import without
from games.engine.rules import Rules
from games.engine.state import Ending, Pending, State


@dataclass(frozen=True)
class View:
    """It holds no other rack and nothing of the bag but its size."""

    rules: Rules
    seat: int | None
    board: Board
    """With a pending move on it."""
    rack: Rack
    rack_sizes: tuple[int, ...]
    scores: tuple[int, ...]
    playing: tuple[int, ...]
    bag_size: int
    to_move: int
    awaited: tuple[int, ...]
    round: int
    round_limit: int | None
    pending: Pending | None
    missed: tuple[int, ...]
    ending: Ending | None


def view_for(state: State, seat: int | None) -> View:
    """A spectator's seat is None."""
    racks = [player.rack for player in state.players]
    board = state.board
    if state.pending:
        racks[state.to_move] = without(racks[state.to_move], state.pending.used)
        board = board.with_line(state.pending.move)
    return View(
        rules=state.rules,
        seat=seat,
        board=board,
        rack=() if seat is None else racks[seat],
        rack_sizes=tuple(map(len, racks)),
        scores=tuple(player.score for player in state.players),
        playing=state.playing,
        bag_size=len(state.bag),
        to_move=state.to_move,
        awaited=state.awaited,
        round=state.round,
        round_limit=state.round_limit,
        pending=state.pending,
        missed=state.missed,
        ending=state.ending,
    )
