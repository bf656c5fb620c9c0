"""Limits on a search, and the meter that enforces them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from sys import maxsize

_NODES_BETWEEN_CLOCKS = 1000


@dataclass(frozen=True)
class Budget:
    """A search stops at whichever limit comes first. Node budgets are deterministic."""

    nodes: int | None = None
    """A node is about a microsecond of work, whatever the rules and the position."""
    deadline: float | None = None
    clock: Callable[[], float] | None = None

    def __post_init__(self) -> None:
        if self.deadline is not None and self.clock is None:
            raise ValueError("A budget with a deadline needs the clock that it is read from.")


class OutOfBudgetError(Exception):
    pass


class Meter:
    """Work is paid for before it is done, so a budget also bounds what a search builds."""

    def __init__(self, budget: Budget) -> None:
        self.nodes = 0
        self._budget = budget
        self._limit = maxsize if budget.nodes is None else budget.nodes
        self._next_check = -1

    def spend(self, nodes: int) -> None:
        self.nodes += nodes
        if self.nodes > self._next_check:
            deadline, clock = self._budget.deadline, self._budget.clock
            if self.nodes > self._limit or (clock and deadline is not None and clock() >= deadline):
                self.nodes -= nodes
                raise OutOfBudgetError
            self._next_check = min(self._limit, self.nodes + _NODES_BETWEEN_CLOCKS)

    @contextmanager
    def at_most(self, nodes: int) -> Iterator[None]:
        """Run optional work, which is dropped once it has used this many nodes or the budget."""
        limit = self._limit
        self._limit, self._next_check = min(limit, self.nodes + nodes), -1
        try:
            yield
        except OutOfBudgetError:
            pass
        finally:
            self._limit = limit
