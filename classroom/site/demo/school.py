"""Creates, lists and removes the demo."""

from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import Any

import time_machine
from django.db import transaction
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.assignments.services import work
from classroom.assignments.services.ready_lesson import start_lesson
from classroom.privacy import erasure
from classroom.rosters.credentials import sign_in_path
from classroom.rosters.errors import RefusedError
from classroom.rosters.models import Classroom, Teaching, User
from classroom.rosters.selectors import roster, school_day_test
from classroom.rosters.services.classes import create_class
from classroom.rosters.services.students import add_student
from classroom.rosters.services.teachers import create_teacher
from classroom.site.demo.class_game import hold_class_game
from classroom.site.demo.crosswords import set_crosswords
from classroom.site.demo.lessons import DemoClass
from classroom.site.demo.pupils import Pupil
from classroom.site.demo.rounds import do_daily_rounds, hold_tables_check, warm_up
from classroom.skills.services.rating import rate_backlog
from games.engine.catalog import make_rules
from puzzles.kinds.best_move.making.batch import make_batch
from puzzles.selectors.daily import daily_order, game_and_preset
from puzzles.services import stocking

DAYS_OF_HISTORY = 14
DAYS_OF_ROUNDS = 9
DAYS_OF_PUZZLES = 4
TURNS_INTO_TODAYS_GAMES = 5


@dataclass(frozen=True)
class Plan:
    teacher: str
    name: str
    game: str
    preset: str
    lessons: tuple[tuple[str, str], ...]  # game and preset, day after day
    pupils: tuple[Pupil, ...]


PLANS = (
    Plan(
        "Ms Abacus",
        "Demo Otters",
        "smath",
        "all-facts",
        (("smath", "all-facts"), ("smath", "times-tables")),
        (
            Pupil("Ana", "Addend"),
            Pupil("Ben", "Bracket", shaky="-"),
            Pupil("Cleo", "Carry", avoids="÷"),
            Pupil("Dev", "Digit", shaky="×"),
            Pupil("Ema", "Even"),
            Pupil("Finn", "Factor", shaky="-"),
            Pupil("Gia", "Gross", avoids="×÷"),
            Pupil("Hugo", "Half"),
        ),
    ),
    Plan(
        "Mr Tally",
        "Demo Herons",
        "sequence",
        "junior",
        (("sequence", "box"), ("smath", "junior")),
        (
            Pupil("Ivy", "Inch"),
            Pupil("Jo", "Jot", shaky="-"),
            Pupil("Kai", "Kilo"),
            Pupil("Lu", "Litre", avoids="-"),
        ),
    ),
)


@transaction.atomic
def create() -> None:
    """Does nothing if the demo is there already."""
    if Classroom.objects.filter(is_demo=False).exists():
        raise RefusedError(
            "This database has real classes, so no demo was added."
            " To see the demo, set SUMTILES_DATA to an empty folder."
        )
    if not Classroom.objects.exists():
        remove()  # demo teachers whose classes were erased
        for plan in PLANS:
            _live_through(plan)
        rate_backlog()


@transaction.atomic
def remove() -> None:
    for classroom in Classroom.objects.filter(is_demo=True):
        erasure.delete_class(classroom)
    teachers = User.objects.filter(is_demo=True, role=User.Role.TEACHER)
    Teaching.objects.filter(teacher__in=teachers).delete()
    teachers.delete()


def links() -> list[dict[str, Any]]:
    owners = Teaching.objects.filter(classroom__is_demo=True, is_owner=True).order_by("pk")
    return [
        {
            "name": owner.classroom.name,
            "teacher": sign_in_path(owner.teacher),
            "students": [
                {"name": each.student.full_name, "link": sign_in_path(each.student.user)}
                for each in roster(owner.classroom)
            ],
        }
        for owner in owners
    ]


def _live_through(plan: Plan) -> None:
    now = timezone.now()
    with time_machine.travel(now - timedelta(days=DAYS_OF_HISTORY + 1)) as clock:
        demo, chance = _enrol(plan), Random(plan.teacher)
        is_school_day = school_day_test(demo.classroom)
        for days_ago in range(DAYS_OF_HISTORY, 0, -1):
            clock.move_to(now - timedelta(days=days_ago))
            if days_ago == DAYS_OF_PUZZLES:
                _stock_puzzles(demo.classroom)
            if is_school_day(demo.classroom.today()):
                if days_ago <= DAYS_OF_ROUNDS:
                    do_daily_rounds(demo, chance)
                demo.hold_lesson(*plan.lessons[days_ago % len(plan.lessons)])
                if days_ago <= DAYS_OF_PUZZLES:
                    demo.try_daily_puzzle()
            if days_ago == DAYS_OF_PUZZLES:
                set_crosswords(demo)
            if days_ago == 1:
                hold_tables_check(demo, chance)
                hold_class_game(demo, *plan.lessons[1])
    demo.try_daily_puzzle(how_many=len(plan.pupils) // 2)
    against_bots = Assignment(
        classroom=demo.classroom,
        title="This week’s challenge",
        kind=Assignment.Kind.BOT,
        game="smath",
        preset=plan.preset,
    )
    work.create_assignment(demo.teacher, against_bots)
    todays = start_lesson(demo.teacher, demo.classroom.pk)
    warm_up(demo, todays, chance)
    demo.play(todays, TURNS_INTO_TODAYS_GAMES)


def _enrol(plan: Plan) -> DemoClass:
    email = f"{plan.teacher.split()[-1]}@demo.invalid"
    teacher = create_teacher(name=plan.teacher, email=email, password=None, is_demo=True)
    User.objects.filter(pk=teacher.pk).update(is_maths_lead=plan is PLANS[0])
    classroom = create_class(teacher, name=plan.name, game=plan.game, preset=plan.preset)
    pupils = {
        add_student(teacher, classroom, pupil.given_name, pupil.family_name).user: pupil
        for pupil in plan.pupils
    }
    return DemoClass(teacher, classroom, pupils, Random(plan.name))


def _stock_puzzles(classroom: Classroom) -> None:
    """Enough to last until today. The workers make the rest."""
    game, preset = game_and_preset(classroom)
    rules = make_rules(game, preset)
    for made in make_batch(rules, daily_order(game, preset), "demo", (), DAYS_OF_PUZZLES + 1, 1000):
        stocking.store(rules, made)
