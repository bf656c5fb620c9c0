"""The final scores and ranks."""

from dataclasses import dataclass

from games.engine.state import Ending, State


@dataclass(frozen=True)
class Standing:
    seat: int
    points: int
    """Scored in play."""
    deduction: int
    """The cost of the tiles left on the rack."""
    rank: int
    """From 1. Equal scores share a rank, and so do those who resigned."""
    resigned: bool

    @property
    def score(self) -> int:
        return self.points - self.deduction


@dataclass(frozen=True)
class Result:
    ending: Ending
    standings: tuple[Standing, ...]
    """In seat order."""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(standing.seat for standing in self.standings if standing.rank == 1)


def result_of(state: State) -> Result | None:
    """None until the game is over."""
    if not state.ending:
        return None
    racks_cost = state.ending not in (Ending.ROUND_LIMIT, Ending.TEACHER)
    deductions = [
        sum(state.rules.points[face] for face in player.rack) if racks_cost else 0
        for player in state.players
    ]
    finals = {seat: state.players[seat].score - deductions[seat] for seat in state.playing}

    def rank(seat: int) -> int:
        return 1 + sum(seat not in finals or other > finals[seat] for other in finals.values())

    return Result(
        state.ending,
        tuple(
            Standing(seat, player.score, deductions[seat], rank(seat), player.resigned)
            for seat, player in enumerate(state.players)
        ),
    )
