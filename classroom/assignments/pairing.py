"""Who sits with whom. Pure: children are ids, and chance is passed in.

A table is a tuple of children. A child alone at a table plays a bot.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from random import Random

FEWEST_SEATS = 2
MOST_SEATS = 4

Party = tuple[int, ...]


class CrowdedTableError(ValueError):
    def __init__(self, table: int) -> None:
        super().__init__(table)
        self.table = table


def table_sizes(children: int, seats: int, *, bot_for_leftover: bool) -> list[int]:
    """Full tables first, then whatever makes room for the rest."""
    full, rest = divmod(children, seats)
    if rest != 1 or bot_for_leftover or not full:
        return [seats] * full + ([rest] if rest else [])
    last = [seats + 1] if seats == FEWEST_SEATS else [seats - 1, FEWEST_SEATS]
    return [seats] * (full - 1) + last


def at_random(children: Collection[int], sizes: Sequence[int], chance: Random) -> list[Party]:
    return _cut(_shuffled(children, chance), sizes)


def by_skill(levels: Mapping[int, float], sizes: Sequence[int], chance: Random) -> list[Party]:
    """Neighbours in level sit together, with the odd-sized tables where they cost least."""
    ranked = sorted(_shuffled(levels, chance), key=levels.__getitem__)
    full = [size for size in sizes if size == sizes[0]]
    odd = [size for size in sizes if size != sizes[0]]

    def spread(parties: list[Party]) -> float:
        return sum(levels[party[-1]] - levels[party[0]] for party in parties)

    ways = (_cut(ranked, full[:place] + odd + full[place:]) for place in range(len(full) + 1))
    parties = min(ways, key=spread)
    # Table numbers are shown to the class, so they must not give the ranking away.
    chance.shuffle(parties)
    return [tuple(_shuffled(party, chance)) for party in parties]


def by_hand(table_of: Mapping[int, int]) -> list[Party]:
    """Seats the children who were given the same table number together."""
    tables: defaultdict[int, list[int]] = defaultdict(list)
    for child, table in table_of.items():
        tables[table].append(child)
        if len(tables[table]) > MOST_SEATS:
            raise CrowdedTableError(table)
    return [tuple(tables[table]) for table in sorted(tables)]


def _shuffled(children: Collection[int], chance: Random) -> list[int]:
    return chance.sample(sorted(children), len(children))


def _cut(children: Sequence[int], sizes: Sequence[int]) -> list[Party]:
    queue = iter(children)
    return [tuple(islice(queue, size)) for size in sizes]
