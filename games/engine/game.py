"""What a game supplies. The board, the bag, placing and turns are shared."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from games.engine.board import Line, Rack
from games.engine.messages import Message
from games.engine.options import Options
from games.engine.rules import Rules, TileKind
from games.engine.verdict import Placement, Pointer, Score


class Preset(NamedTuple):
    title: str
    options: Options


class Game(ABC):
    """Its data file is `<name>/<name>.toml`. The checks raise `IllegalMoveError`."""

    name: ClassVar[str]
    title: ClassVar[str]
    presets: ClassVar[Mapping[str, Preset]]
    option_names: ClassVar[tuple[str, ...]]
    free_tiles: ClassVar[tuple[str, ...]] = ()
    swap_draws_first: ClassVar[bool]
    ends_with_bag: ClassVar[bool]

    def tiles_in_play(self, tiles: tuple[TileKind, ...], options: Options) -> tuple[TileKind, ...]:
        return tiles

    def may_open(self, rules: Rules, rack: Rack) -> bool:
        """Whether this rack gets a turn while the board is empty."""
        return True

    def pointer(self, rules: Rules, placement: Placement, rack: Rack) -> Pointer | None:
        """Where a well-placed move could be longer. Like placing, it never shows the arithmetic."""
        return None

    @abstractmethod
    def check_placing(self, rules: Rules, placement: Placement) -> None:
        """Faults that may be shown while a child is still building. Never the arithmetic."""

    @abstractmethod
    def check_arithmetic(self, rules: Rules, placement: Placement) -> None:
        """Faults that are the child's to find. `false` is named only if nothing else is wrong."""

    @abstractmethod
    def score(self, rules: Rules, placement: Placement) -> Score: ...

    @abstractmethod
    def working(self, line: Line) -> tuple[Message, ...]:
        """A well-formed line worked out step by step."""
