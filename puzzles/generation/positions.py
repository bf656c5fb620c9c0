"""Boards from seeded games between bots, and small racks dealt from the tiles that are left."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from games.engine import turns
from games.engine.board import BLANK, OPERATIONS, Board, Direction, Rack, Square
from games.engine.dealing import deal
from games.engine.opponents import choose_action
from games.engine.rules import Rules
from games.engine.smath.plain_moves import true_facts
from games.engine.view import view_for
from puzzles.generation.bands import LIMITS, SMALLEST_RACK
from puzzles.generation.themes import LAST_EASY_TABLE, TABLE_SIGNS, Band, Order, Theme

BOT_LEVEL = 2  # it lays short, natural lines
MOST_TURNS = 16
BLANK_CHANCE = 0.08


@dataclass(frozen=True)
class Position:
    rules: Rules
    lines: tuple[str, ...]
    board: Board
    unplayed: Rack


def self_play(rules: Rules, band: Band, rng: Random) -> Iterator[Position]:
    """The board after each move of one game, until it is too full for the band."""
    state = turns.start(rules, deal(rules, 2, rng))
    lines: list[str] = []
    for _ in range(MOST_TURNS):
        action = choose_action(view_for(state, state.to_move), BOT_LEVEL, rng.getrandbits(64))
        state = turns.perform(state, action, rng).state
        if state.ending or len(state.board.tiles) > LIMITS[rules.game][band].board:
            return
        if action.move:
            lines.append(str(action.move))
            racks = (face for player in state.players for face in player.rack)
            yield Position(rules, tuple(lines), state.board, (*state.bag, *racks))


def deal_rack(position: Position, order: Order, band: Band, rng: Random) -> Rack:
    """A rack of the band's size that favours the order's theme. Empty if the board cannot."""
    limits = LIMITS[position.rules.game]
    smallest = limits[Band(band - 1)].rack + 1 if band > Band.EASY else SMALLEST_RACK
    size = rng.randint(smallest, limits[band].rack)
    dealer = _sequence_rack if position.rules.game == "sequence" else _smath_rack
    dealt = Counter(dealer(position, order, size, rng)) & Counter(position.unplayed)
    if dealt.total() < size:
        return ()
    return tuple(sorted(dealt.elements(), key=lambda face: (not face.isdigit(), len(face), face)))


def _smath_rack(position: Position, order: Order, size: int, rng: Random) -> list[str]:
    """The makings of one fact and some more tiles. Most racks drawn blind have no real move."""
    signs = [face for face in position.unplayed if face in OPERATIONS]
    # With a 0, or more than the odd 1, the best move is mostly padding such as `+ 0`.
    numbers = [face for face in position.unplayed if face.isdigit() and int(face) > 1] + ["1"]
    if order.theme in OPERATIONS:
        sign = order.theme
    elif order.theme in (Theme.ORDER, Theme.BRACKETS):
        sign = rng.choice([face for face in signs if face in TABLE_SIGNS])
        signs = [face for face in signs if face not in TABLE_SIGNS]
    else:
        sign = rng.choice(signs)
    if order.theme == Theme.ORDER:
        rack = _two_steps_through_board(position, sign, rng)
        return rack + rng.sample(numbers, size - len(rack))
    rack = [sign, *_fact_through_board(position, sign, order.table, rng)]
    if order.theme == Theme.BLANK or (size > 4 and rng.random() < BLANK_CHANCE):
        rack[-1] = BLANK
    rack += rng.sample(signs, (size - rng.randint(2, 3)) // 2 if size > 4 else 0)
    return rack + rng.sample(numbers, size - len(rack))


def _fact_through_board(position: Position, sign: str, table: int, rng: Random) -> list[str]:
    """Two numbers that make a fact with one on the board. A high table has few such facts."""
    if table > LAST_EASY_TABLE:
        return [str(table), str(rng.randint(2, 4))]
    facts = [
        [fact.side[0], fact.side[2], fact.result]
        for fact in true_facts(position.rules)
        if fact.real and fact.sign == sign and (not table or str(table) in fact.side)
    ]
    return _less_one_on_board(position, facts, rng)


def _two_steps_through_board(position: Position, sign: str, rng: Random) -> list[str]:
    """Tiles for `12 - 2 × 3 = 6`. With a +, the product could as well come first."""
    real = [fact for fact in true_facts(position.rules) if fact.real]
    inner = rng.choice([fact for fact in real if fact.sign == sign and fact.result != "1"])
    outer = [fact for fact in real if fact.sign == "-" and fact.side[2] == inner.result]
    lines = [[fact.side[0], inner.side[0], inner.side[2], fact.result] for fact in outer]
    return ["-", sign, *_less_one_on_board(position, lines, rng)]


def _less_one_on_board(position: Position, lines: list[list[str]], rng: Random) -> list[str]:
    """The numbers of one of the lines, without one that the board offers, if it offers any."""
    on_board = {tile.face for tile in position.board.tiles.values()}
    choices = [
        numbers[:place] + numbers[place + 1 :]
        for numbers in lines
        for place, number in enumerate(numbers)
        if number in on_board
    ]
    return rng.choice(choices or [numbers[1:] for numbers in lines])


def _sequence_rack(position: Position, order: Order, size: int, rng: Random) -> list[str]:
    rack: list[str] = []
    if order.theme == Theme.GAP:
        if not (gaps := [gap for gap in _gaps(position.board) if len(gap) <= size]):
            return []
        rack = rng.choice(gaps)
    others = [face for face in position.rules.numbers if face not in rack]
    return rack + rng.sample(others, size - len(rack))


def _gaps(board: Board) -> Iterator[list[str]]:
    """The numbers that are missing between two tiles of a row or column."""

    def count_on(square: Square, direction: Direction) -> list[str]:
        missing: list[str] = []
        for distance, number in enumerate(range(int(board.tiles[square].face) + 1, 11), start=1):
            if square.step(direction, distance) in board.tiles:
                return missing
            missing.append(str(number))
        return []

    runs = (count_on(square, way) for square in sorted(board.tiles) for way in Direction)
    return filter(None, runs)
