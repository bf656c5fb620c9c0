"""The CPU cost of recording and rating evidence, for 30 simulated children on SQLite.

python -m benchmarks.skill_evidence [--rows N]
"""

import argparse
import time
from collections.abc import Callable
from itertools import count
from statistics import median

from django.db import transaction

import benchmarks.scratch_site  # noqa: F401
from benchmarks.simulated_year import fill_year
from classroom.rosters.models import Classroom
from classroom.rosters.services.classes import create_class
from classroom.rosters.services.students import add_student
from classroom.rosters.services.teachers import create_teacher
from classroom.skills.services import rating, recording
from games.engine.board import Board
from games.engine.catalog import make_rules
from games.engine.notation import parse_move, parse_rack
from games.engine.referee import judge


def report(name: str, work: Callable[[], object], repeats: int = 5) -> None:
    costs = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        costs.append(time.process_time() - started)
    print(f"{name:48}{median(costs) * 1000:10.1f} ms")


def report_writing(classroom: Classroom, children: list[int]) -> None:
    move = parse_move("H8 across 2 + 3 × 2 = 8")
    verdict = judge(make_rules("smath", "box"), Board(), parse_rack("2 + 3 × 2 8"), move)
    turns = count()

    def record() -> None:
        turn = next(turns)
        occasion = recording.Occasion(children[turn % len(children)], classroom, "match", str(turn))
        recording.record_move(str(turn), occasion, "smath", verdict)

    def record_and_rate() -> None:
        record()
        rating.rate_backlog()

    with transaction.atomic():
        report("Record a move", record, repeats=30)
    report("Rate those 30 moves together", rating.rate_backlog, repeats=1)
    report("Record a move and rate it alone", record_and_rate, repeats=30)
    report("Rebuild one child, as a void does", lambda: rating.rebuild_student(children[0]), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=150_000)
    rows = parser.parse_args().rows
    teacher = create_teacher(name="Ms Abacus", email="abacus@school.example", password=None)
    classroom = create_class(teacher, name="Otters")
    students = [add_student(teacher, classroom, f"Child {n}") for n in range(30)]
    fill_year(classroom, students, rows)
    report(f"Rate {rows:,} rows", rating.rate_backlog, repeats=1)
    report_writing(classroom, [student.pk for student in students])


if __name__ == "__main__":
    main()
