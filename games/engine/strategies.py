"""Each game's strategy. It is apart from `catalog` because a strategy needs the referee."""

from collections.abc import Mapping

from games.engine.sequence.strategy import SequenceStrategy
from games.engine.smath.strategy import SmathStrategy
from games.engine.strategy import Strategy

STRATEGIES: Mapping[str, Strategy] = {"smath": SmathStrategy(), "sequence": SequenceStrategy()}
