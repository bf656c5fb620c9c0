"""How the invented children play."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from games.engine.board import Move, Tile
from games.engine.referee import judge
from games.engine.smath import plain_moves
from games.engine.strategies import STRATEGIES
from games.engine.strategy import Position
from games.engine.verdict import Accepted, Reason, Refused

USUAL_SLIPS = 0.07
SHAKY_SLIPS = 0.6
MOVES_NOTICED = 12


@dataclass(frozen=True)
class Pupil:
    given_name: str
    family_name: str
    shaky: str = ""  # the signs that this child often gets wrong
    avoids: str = ""

    def find_move(self, position: Position, chance: Random) -> Accepted | None:
        if position.rules.game == "sequence":
            return STRATEGIES["sequence"].quick_move(position)
        facts = [
            fact
            for fact in plain_moves.true_facts(position.rules)
            if fact.real and fact.sign not in self.avoids and fact.sign in (*position.rack, "+")
        ]
        moves = list(plain_moves.crossings(position, facts, blanks=1))
        chance.shuffle(moves)
        # Products and quotients score more, and children notice that.
        noticed = islice(position.legal(moves), MOVES_NOTICED)
        return max(noticed, key=lambda move: move.score.total * chance.random(), default=None)

    def first_try(self, position: Position, move: Move, chance: Random) -> Move | None:
        """The same move with one wrong number, on a turn when this child slips."""
        is_shaky = any(tile.face in self.shaky for tile in move.tiles)
        if chance.random() >= (SHAKY_SLIPS if is_shaky else USUAL_SLIPS):
            return None
        misses = min(_near_misses(position, move), key=lambda miss: miss[0], default=None)
        return misses[1] if misses else None


def _near_misses(position: Position, move: Move) -> Iterator[tuple[int, Move]]:
    """Each false twin of the move, with how far its changed number is off."""
    for place, (square, tile) in enumerate(zip(move.squares, move.tiles, strict=True)):
        if square in position.board.tiles or not tile.face.isdigit():
            continue
        for face in filter(str.isdigit, position.rack):
            twin = replace(move, tiles=(*move.tiles[:place], Tile(face), *move.tiles[place + 1 :]))
            verdict = judge(position.rules, position.board, position.rack, twin)
            if isinstance(verdict, Refused) and verdict.reason in (
                Reason.FALSE,
                Reason.NOT_ASCENDING,
            ):
                yield abs(int(face) - int(tile.face)), twin
