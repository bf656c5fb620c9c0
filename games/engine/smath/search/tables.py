"""Which values a shape can take with a multiset of tiles, over every order and bracketing."""

from collections.abc import Iterable, Iterator

from games.engine.budget import Meter
from games.engine.smath.search.arithmetic import Arithmetic, Values
from games.engine.smath.search.faces import DIVIDE, OPEN, TIMES, numbers_in, operations_in
from games.engine.smath.search.rack import Rack
from games.engine.smath.search.shapes import Cut, Grammar, Shape

_LARGEST_SET = 300_000
_MOST_STORED = 1_500_000
"""Values kept before all are forgotten. Each takes about 80 bytes."""
_SET_WEIGHT = 4
_SHAPE_WEIGHT = 20
"""The memory of an empty set and of a shape, counted in values."""
_VALUES_A_TARGET = 60
"""A table is listed once it is no larger than this for each target that it is asked about."""
_LIKELY = frozenset(range(25))

_Step = tuple[Cut, tuple[int, ...], list[tuple[int, int]]]


class TooLargeError(Exception):
    """The answer needs a set that would take too much memory."""


class Tables:
    def __init__(
        self,
        grammar: Grammar,
        rack: Rack,
        arithmetic: Arithmetic,
        meter: Meter,
        *,
        zero_limit: bool,
    ) -> None:
        self.grammar = grammar
        self.rack = rack
        self.arithmetic = arithmetic
        self.zero_limit = zero_limit
        self._meter = meter
        self._stored = 0

    def values(self, shape: Shape, tiles: int) -> Values:
        """Every value that the shape takes when exactly these tiles fill its open cells."""
        table = shape.tables.get(tiles)
        if table is not None:
            return table
        if len(shape.cells) == 1:
            faces = self.rack[tiles].kinds[0].faces if tiles else shape.cells[0]
            table = set(numbers_in(shape.cells[0] & faces))
        else:
            table = set()
            is_product = self._is_product(shape, tiles)
            for portion in self._portions(self._steps(shape, tiles)):
                table |= portion
                if len(table) > _LARGEST_SET:
                    raise TooLargeError
                if is_product and table:
                    break
        shape.tables[tiles] = table
        self._count(len(table))
        return table

    def reaches(self, shape: Shape, tiles: int, targets: Values) -> bool:
        """Whether the shape can take one of the targets.

        Works backwards from the targets through the smaller operand of each cut, so the values
        of a long expression are never listed.
        """
        table = shape.tables.get(tiles)
        if table is not None:
            return not table.isdisjoint(targets)
        missed: Values = shape.missed.get(tiles, frozenset())
        if missed:
            targets = targets - missed
        if not targets:
            return False
        if len(shape.cells) <= 3 or self.size(shape, tiles) <= _VALUES_A_TARGET * (
            len(targets) + len(missed)
        ):
            return not self.values(shape, tiles).isdisjoint(targets)
        for cut, signs, divisions in self._steps(shape, tiles):
            for small_tiles, large_tiles in divisions:
                if known := self.values(cut.small, small_tiles):
                    for sign in signs:
                        if self._completes(cut, sign, known, large_tiles, targets):
                            return True
        shape.missed.setdefault(tiles, set()).update(targets)
        self._count(len(targets))
        return False

    def meets(self, shape: Shape, tiles: int, targets: Values) -> bool:
        """As `reaches`, but of many targets the small whole numbers, the likeliest, go first."""
        if len(targets) > len(_LIKELY) and self.reaches(shape, tiles, targets & _LIKELY):
            return True
        return self.reaches(shape, tiles, targets)

    def shared(self, shape: Shape, tiles: int, common: Values | None) -> Values:
        """The shape's values that are among `common`, where None is every value."""
        values = self.values(shape, tiles)
        if common is None:
            return values
        self._meter.spend(min(len(values), len(common)) // 20)
        return common & values

    def targets(self, parts: list[tuple[Shape, int]]) -> tuple[Shape, int, Values]:
        """The hardest side of an equation, its tiles, and the values that the others share."""
        self._meter.spend(2 * len(parts))
        first, *others, (shape, tiles) = sorted(parts, key=lambda part: self.size(*part))
        common = self.values(*first)
        for other in others:
            common = common and self.shared(*other, common)
        return shape, tiles, common

    def sample(self, shape: Shape, tiles: int) -> Values:
        """Some of the values: any at all if there is one, and not only 0 if there is another."""
        if len(shape.cells) <= 3 or tiles in shape.tables:
            return self.values(shape, tiles)
        if (sample := shape.samples.get(tiles)) is None:
            sample = set()
            # The most even cuts need the smallest tables.
            for portion in self._portions(reversed(list(self._steps(shape, tiles)))):
                sample |= portion
                if any(sample):
                    break
            shape.samples[tiles] = sample
            self._count(len(sample))
        return sample

    def size(self, shape: Shape, tiles: int) -> int:
        """A rough guess at how many values there are. Only speed depends on it."""
        if self._is_product(shape, tiles):
            return 1
        _, _, signs, blanks = self.rack[tiles]
        steps = len(signs) + shape.laid_signs
        size: int = (len(shape.cells) - steps) ** steps * 10**blanks
        return size

    def _is_product(self, shape: Shape, tiles: int) -> bool:
        """Whether every step multiplies, so that every order and bracketing comes to the same."""
        _, _, signs, blanks = self.rack[tiles]
        return shape.only_multiplies and not signs and not blanks

    def _portions(self, steps: Iterable[_Step]) -> Iterator[Values]:
        """The values that each step gives."""
        for cut, signs, divisions in steps:
            for small_tiles, large_tiles in divisions:
                if small := self.values(cut.small, small_tiles):
                    large = self.values(cut.large, large_tiles)
                    for sign in signs:
                        yield self._combine(cut, sign, small, large)

    def _steps(self, shape: Shape, tiles: int) -> Iterator[_Step]:
        """Each cut, with what its sign can be and how the other tiles can be shared out."""
        rack = self.rack
        kinds = rack[tiles].kinds
        for cut in self.grammar.cuts(shape):
            small, large, _, cell = cut
            if cell & OPEN:
                choices = [(cell & k.faces, tiles - k.unit) for k in kinds if cell & k.faces]
            else:
                choices = [(cell, tiles)]
            for signs, rest in choices:
                divisions = rack.divisions(rest, small.need, large.need)
                self._meter.spend(2 + len(divisions) // 2)
                yield cut, operations_in(signs), divisions

    def _combine(self, cut: Cut, sign: int, small: Values, large: Values) -> set[int]:
        self._charge(len(small) * len(large))
        left, right = (small, large) if cut.small_is_left else (large, small)
        results = self.arithmetic.apply(sign, left, right)
        if self.zero_limit and sign >= TIMES and len(cut.large.cells) > 1:
            results.discard(0)
        return results

    def _completes(self, cut: Cut, sign: int, known: Values, tiles: int, targets: Values) -> bool:
        """Whether the larger operand can turn a known value of the smaller into a target."""
        table = cut.large.tables.get(tiles)
        if table is not None and len(table) <= len(targets):
            return not self._combine(cut, sign, known, table).isdisjoint(targets)
        if sign >= TIMES and 0 in targets:
            if self.zero_limit:
                targets = targets - {0}
            elif 0 in known and (sign == TIMES or cut.small_is_left):
                sample = self.sample(cut.large, tiles)
                if any(sample) if sign == DIVIDE else sample:
                    return True
        self._charge(len(known) * len(targets))
        solve = self.arithmetic.solve_right if cut.small_is_left else self.arithmetic.solve_left
        return self.reaches(cut.large, tiles, solve(sign, known, targets))

    def _charge(self, pairs: int) -> None:
        if pairs > _LARGEST_SET:
            raise TooLargeError
        self._meter.spend(1 + pairs // self.arithmetic.steps_a_node)

    def _count(self, values: int) -> None:
        self._stored += _SET_WEIGHT + values
        if self._stored + _SHAPE_WEIGHT * len(self.grammar) > _MOST_STORED:
            self.grammar.forget()
            self.rack.forget()
            self._stored = 0
