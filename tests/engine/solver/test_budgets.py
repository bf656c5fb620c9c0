from itertools import count

import pytest

from games.engine.referee import judge
from games.engine.smath.search import frames, tables
from games.engine.solver import Budget, Query, solve
from tests.engine.solver.comparing import position

LINES = ["D8 across 8 = ?11 - 3", "D4 down 11 = 3 + 8"]
HARD = position("box", LINES, "? ? ? 11 7 12 9 + ÷ -")
EASY = position("box", LINES, "7 12 + ÷ 2")


def test_a_node_budget_gives_the_same_answer_every_time():
    first, second = (solve(*HARD, Budget(nodes=50_000)) for _ in range(2))
    assert first == second
    assert first.nodes <= 50_000


def test_a_search_that_is_cut_short_still_gives_a_legal_move():
    solution = solve(*HARD, Budget(nodes=30_000))
    assert not solution.proven
    assert judge(*HARD, solution.moves[0].move).score.total == solution.moves[0].score


@pytest.mark.parametrize("query", [Query(), Query(count=3, ties=True)], ids=["best", "ties"])
@pytest.mark.parametrize(
    "start",
    [EASY, position("box", ["H8 across 6 7"], "5 8 9 6", game="sequence")],
    ids=["smath", "sequence"],
)
def test_no_budget_makes_a_guess_proven(start, query):
    whole = solve(*start, query=query)
    outcomes = set()
    for step in range(9):
        solution = solve(*start, Budget(nodes=whole.nodes * step // 8), query)
        outcomes.add(solution.proven)
        if solution.proven:
            assert [each.score for each in solution.moves] == [each.score for each in whole.moves]
    assert outcomes == {False, True}


def test_the_search_stops_at_its_deadline():
    ticks = count()
    solution = solve(*HARD, Budget(deadline=40, clock=lambda: next(ticks)))
    assert solution.moves
    assert not solution.proven
    assert next(ticks) < 46


def test_a_deadline_needs_a_clock():
    with pytest.raises(ValueError, match="clock"):
        Budget(deadline=1)


def test_forgetting_tables_changes_no_answer(monkeypatch):
    expected = solve(*EASY, query=Query(count=5, ties=True))
    monkeypatch.setattr(tables, "_MOST_STORED", 5_000)
    monkeypatch.setattr(frames, "_NODES_REMEMBERED", 5_000)
    solution = solve(*EASY, query=Query(count=5, ties=True))
    assert solution.nodes > expected.nodes
    assert (set(solution.moves), solution.proven) == (set(expected.moves), True)


def test_skipping_a_table_that_is_too_large_forfeits_the_proof(monkeypatch):
    monkeypatch.setattr(tables, "_LARGEST_SET", 20)
    solution = solve(*position("box", LINES, "7 12 + ? ?"))
    assert solution.moves
    assert not solution.proven
