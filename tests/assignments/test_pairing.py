from random import Random

import pytest

from classroom.assignments import pairing


@pytest.mark.parametrize(
    ("children", "seats", "bot", "sizes"),
    [
        (0, 2, False, []),
        (1, 2, False, [1]),
        (6, 2, False, [2, 2, 2]),
        (7, 2, False, [2, 2, 3]),
        (7, 2, True, [2, 2, 2, 1]),
        (7, 3, False, [3, 2, 2]),
        (8, 3, True, [3, 3, 2]),
        (5, 4, False, [3, 2]),
        (9, 4, True, [4, 4, 1]),
    ],
)
def test_a_child_left_over_joins_a_table_or_gets_a_bot(children, seats, bot, sizes):
    assert pairing.table_sizes(children, seats, bot_for_leftover=bot) == sizes


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("bot", [False, True])
def test_every_child_gets_one_seat_at_a_table_of_at_most_four(seats, bot):
    for count in range(36):
        chance = Random(count)
        levels = {child: chance.random() for child in range(count)}
        sizes = pairing.table_sizes(count, seats, bot_for_leftover=bot)
        for pair in (pairing.at_random, pairing.by_skill):
            parties = pair(levels, sizes, chance)
            assert sorted(child for party in parties for child in party) == list(levels)
            assert all(1 <= len(party) <= 4 for party in parties)
            assert sum(len(party) == 1 for party in parties) <= (bot or count == 1)


def test_random_pairs_differ_from_lesson_to_lesson():
    partners = {
        frozenset(party)
        for seed in range(40)
        for party in pairing.at_random(range(4), [2, 2], Random(seed))
    }
    assert len(partners) == 6


def test_the_table_of_three_goes_where_three_children_are_alike():
    levels = {1: -2.0, 2: -1.9, 3: 0.0, 4: 0.1, 5: 0.2, 6: 2.0, 7: 2.1}
    parties = pairing.by_skill(levels, [2, 2, 3], Random(1))
    assert sorted(map(sorted, parties)) == [[1, 2], [3, 4, 5], [6, 7]]


def test_table_numbers_do_not_rank_the_children():
    levels = {child: float(child) for child in range(6)}
    first = {min(pairing.by_skill(levels, [2, 2, 2], Random(seed))[0]) for seed in range(20)}
    assert first == {0, 2, 4}


def test_children_given_one_number_sit_together():
    assert pairing.by_hand({1: 5, 2: 1, 3: 5}) == [(2,), (1, 3)]


def test_a_fifth_child_at_a_table_is_refused_by_its_number():
    with pytest.raises(pairing.CrowdedTableError) as crowded:
        pairing.by_hand(dict.fromkeys(range(5), 3))
    assert crowded.value.table == 3
