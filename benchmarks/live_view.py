"""What the live view and the home page cost a web process while a class of 30 plays.

Simulated children move at 15 tables. The pages are asked for through Django's test client, with
every middleware, on a new SQLite database.
"""

import argparse
import statistics
import time
from collections import defaultdict
from random import Random

import benchmarks.scratch_site  # noqa: F401

# isort: split
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.assignments.models import Assignment
from classroom.assignments.services import seating, work
from classroom.rosters.models import User
from classroom.rosters.services.classes import create_class
from classroom.rosters.services.students import add_student
from classroom.rosters.services.teachers import create_teacher
from games.engine import opponents
from games.engine.view import view_for
from games.matches.services import moves
from games.matches.table import Visitor, open_table

CHILDREN = 30
Sample = tuple[float, int, int]


class Page:
    """Holds its stamps between refreshes, as the browser does."""

    def __init__(self, user: User, url: str) -> None:
        self.client, self.url, self.held = Client(), url, ""
        self.client.force_login(user)

    def refresh(self) -> Sample:
        with CaptureQueriesContext(connection) as queries:
            began = time.process_time()
            response = self.client.get(self.url, {"held": self.held})
            spent = time.process_time() - began
        slots = response.json()["slots"].values()
        self.held = ".".join(part["stamp"] for slot in slots for part in slot)
        return spent * 1000, len(queries), len(response.content)


def move(teacher: User, match_id: int) -> None:
    table = open_table(Visitor(teacher), match_id)
    for seat in table.awaited:
        assert seat.student is not None
        action = opponents.fallback_action(view_for(table.state, seat.index))
        order = moves.Order(
            action.kind, seat.index, table.match.turn, move=action.move, faces=action.tiles
        )
        moves.play(Visitor(seat.student.user), match_id, order)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=12, help="turns played at each table")
    turns = parser.parse_args().turns

    teacher = create_teacher(name="Ms Abacus", email="abacus@school.example", password=None)
    classroom = create_class(teacher, name="Otters")
    children = [add_student(teacher, classroom, f"Child{number}") for number in range(CHILDREN)]
    draft = Assignment(classroom=classroom, game="smath", preset="add-subtract", minutes=None)
    assignment = work.create_assignment(teacher, draft)
    began = time.process_time()
    present = [child.pk for child in children]
    tables = seating.start_games(teacher, assignment.pk, present, chance=Random(1))
    print(f"Seating {CHILDREN} children: {(time.process_time() - began) * 1000:.0f} ms")

    live = Page(teacher, reverse("assignments:live_feed", args=[classroom.pk]))
    home = Page(children[0].user, reverse("assignments:home_feed"))
    samples: defaultdict[str, list[Sample]] = defaultdict(list)
    for _ in range(turns):
        for table in tables:
            move(teacher, table.match_id)
        samples["live view, all 15 tables moved"].append(live.refresh())
        samples["live view, nothing moved"].append(live.refresh())
        samples["home page"].append(home.refresh())
    for name, rows in samples.items():
        spent, queries, size = (statistics.median(column) for column in zip(*rows, strict=True))
        print(f"{name}: {spent:.1f} ms, {queries:.0f} queries, {size / 1000:.1f} kB uncompressed")


if __name__ == "__main__":
    main()
