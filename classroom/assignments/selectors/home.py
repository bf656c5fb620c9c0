"""What a child should do now, and what else is waiting."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import IntEnum, auto

from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext

from classroom.assignments.kinds import KINDS
from classroom.assignments.kinds.base import Card
from classroom.assignments.kinds.rounds.terms import NAME as ROUNDS
from classroom.assignments.models import Assignee, Assignment, Table
from classroom.assignments.selectors.calls import called_among, tables_of
from classroom.assignments.selectors.lesson import (
    IN_PLAY,
    LESSON,
    called_tables,
    has_been_played,
    led_work,
)
from classroom.assignments.selectors.progress import Outcome, Status, outcomes
from classroom.assignments.selectors.ready_lesson import is_part
from classroom.rosters.models import Classroom, User
from classroom.rounds.selectors.rounds import OwnDay, own_day
from games.engine.catalog import GAMES
from games.matches.models import Match, Seat
from games.matches.selectors import OpenMatch, open_matches
from puzzles.selectors.streaks import DailyStatus, Today, daily_status


class Step(IntEnum):
    """The most pressing first. Practice is always there, so nothing after it is ever the first."""

    TABLE = auto()  # the teacher's game is on
    WARM_UP = auto()
    WAIT = auto()  # for the teacher to start it
    WORK = auto()
    FINISHED_EARLY = auto()
    MY_TURN = auto()
    INVITATION = auto()
    ROUND = auto()
    DAILY = auto()
    LATE_WORK = auto()
    PRACTICE = auto()
    THEIR_TURN = auto()
    PAUSED = auto()


@dataclass(frozen=True)
class Daily:
    classroom: Classroom
    status: DailyStatus


@dataclass(frozen=True)
class Task:
    step: Step
    game: OpenMatch | None = None
    work: Outcome | None = None
    daily: Daily | None = None
    icons: Sequence[str] = ()  # of the other children in the game, for a child who cannot read
    table: Table | None = None  # of a game that is not free play
    twin: int = 0  # from 1, among cards that would otherwise look alike

    @property
    def card(self) -> Card | None:
        return self.work.assignment.handler.home_card(self.work) if self.work else None

    @property
    def game_title(self) -> str:
        return gettext(GAMES[self.game.match.game].title) if self.game else ""


@dataclass(frozen=True)
class Home:
    now: Task
    others: list[Task]
    dailies: list[Daily]  # but for the one that is to be done now
    called_to: Match | None
    round: OwnDay | None = None  # None while the teacher's own rounds are waiting


def home_of(student: User, classes: Sequence[Classroom]) -> Home:
    """Work, games and daily puzzles from these, which are all the child's running classes."""
    games = _open_games(student)
    dailies = [Daily(classroom, daily_status(classroom, student.pk)) for classroom in classes]
    tables = tables_of(games) if games else {}
    called_to = called_among(games, tables)
    icons = _icons_of_others(student, games) if games else {}
    game_tasks = [
        Task(_game_step(game, called_to), game, icons=icons.get(pk, ()), table=tables.get(pk))
        for game in games
        for pk in [game.match.pk]
    ]
    going = led_work([classroom.pk for classroom in classes])
    led = {each.assignment_id for _, each in going if not each.is_paused}
    work = _open_work(student, classes, led)
    work_tasks = [Task(step, work=each) for each in work if (step := _work_step(each, led))]
    tasks = _numbered(_each_once(game_tasks, work_tasks))
    to_do = (Today.TO_DO, Today.STARTED)
    tasks += [Task(Step.DAILY, daily=each) for each in dailies if each.status.today in to_do]
    tasks = _closing_puzzles_last(tasks)
    has_set_rounds = any(map(_is_a_round_to_do, tasks))
    own_round = own_day(student, classes[0]) if classes and not has_set_rounds else None
    tasks += [Task(Step.ROUND)] * bool(own_round and not own_round.is_done)
    first, *rest = sorted([*tasks, Task(Step.PRACTICE)], key=lambda task: task.step)
    other_dailies = [each for each in dailies if each != first.daily]
    return Home(first, _to_do(rest), other_dailies, called_to, own_round)


def _closing_puzzles_last(tasks: list[Task]) -> list[Task]:
    """Those of a ready-made lesson stay out of sight until its game is over."""
    is_busy = any(task.step in (Step.WAIT, Step.TABLE) for task in tasks)
    paused = {it.table.assignment.opens_at for it in tasks if it.table and it.step == Step.PAUSED}

    def must_wait(work: Assignment) -> bool:
        return is_part(work) and (is_busy or work.opens_at in paused)

    return [
        task
        for task in tasks
        if not (task.step == Step.WORK and task.work and must_wait(task.work.assignment))
    ]


def _is_a_round_to_do(task: Task) -> bool:
    is_due = task.step in (Step.WARM_UP, Step.WORK)
    return bool(is_due and task.work and task.work.assignment.kind == ROUNDS)


def _to_do(tasks: list[Task]) -> list[Task]:
    """The round, the puzzle and practice have places of their own, and nobody can act on a wait."""
    unlisted = (Step.ROUND, Step.DAILY, Step.PRACTICE, Step.FINISHED_EARLY, Step.WAIT)
    return [task for task in tasks if task.step not in unlisted]


def _each_once(games: list[Task], work: list[Task]) -> list[Task]:
    """A game of homework is shown as that work, unless the teacher has called or paused it."""
    shown = [task for task in games if task.step in (Step.TABLE, Step.PAUSED)]
    taken = {task.table.assignment_id for task in shown if task.table}
    work = [task for task in work if task.work and task.work.assignment.pk not in taken]
    listed = {task.work.assignment.pk for task in work if task.work and task.work.work.has_a_seat}
    games = [task for task in games if not (task.table and task.table.assignment_id in listed)]
    return games + work


def _numbered(tasks: list[Task]) -> list[Task]:
    """The older of two that look alike gets the lower number."""
    looks = [_look(task) for task in tasks]
    counts = Counter(look for look, _ in looks)
    return [
        replace(task, twin=sum(other == look and age <= own for other, age in looks))
        if counts[look] > 1
        else task
        for task, (look, own) in zip(tasks, looks, strict=True)
    ]


def _look(task: Task) -> tuple[Hashable, int]:
    """What tells its card from the others, and its place in order of age."""
    if task.game:
        name = task.table.assignment.name if task.table else task.game_title
        return (name, *task.game.opponents), task.game.match.pk
    assert task.work
    work = task.work.assignment
    name = work.title if task.card and task.card.says_it_all else work.name
    return (work.kind, name, work.chosen_facts, work.classroom_id), work.pk


def _open_games(student: User) -> list[OpenMatch]:
    """Every tablet asks this often, and mostly has none, which one plain query can tell."""
    is_seated = Seat.objects.filter(student=student.pk, match__ended_at=None).exists()
    return open_matches(student) if is_seated else []


def _icons_of_others(student: User, games: list[OpenMatch]) -> dict[int, list[str]]:
    others = Seat.objects.filter(
        match__in=[game.match for game in games],
        bot_level=None,
        student__enrolments__classroom=F("match__classroom"),
    ).exclude(student=student.pk)
    icons: defaultdict[int, list[str]] = defaultdict(list)
    for match_id, icon in others.values_list("match", "student__enrolments__icon"):
        icons[match_id].append(icon)
    return icons


def _game_step(game: OpenMatch, called_to: Match | None) -> Step:
    if game.match == called_to:
        return Step.TABLE
    if game.match.is_paused:
        return Step.PAUSED
    if game.is_invitation:
        return Step.INVITATION
    return Step.MY_TURN if game.is_my_turn else Step.THEIR_TURN


def _open_work(student: User, classes: Sequence[Classroom], led: set[int]) -> list[Outcome]:
    """The soonest due first, then the newest."""
    now = timezone.now()
    lessons = [name for name, kind in KINDS.items() if kind.is_lesson]
    under_way = called_tables().filter(
        match__classroom__in=classes, match__active_at__gte=now - IN_PLAY
    )
    current = Assignee.objects.filter(
        ~Q(assignment__kind__in=lessons)
        | Q(assignment__opens_at__gte=now - LESSON)
        | Q(assignment__in=led)
        | Q(assignment__in=under_way.values("assignment")),
        student=student.pk,
        excused_on=None,
        assignment__classroom__in=classes,
        assignment__closed_at=None,
        assignment__opens_at__lte=now,
    ).select_related("assignment__puzzle_set", "assignment__classroom")
    newest_first = current.order_by("-assignment__opens_at", "-assignment_id")
    found = outcomes((each.assignment for each in newest_first), student.pk)
    never = datetime.max.replace(tzinfo=now.tzinfo)
    work = [outcome for each in found.values() for outcome in each]
    return sorted(work, key=lambda outcome: outcome.assignment.due_at or never)


def _work_step(outcome: Outcome, led: set[int]) -> Step | None:
    assignment, work = outcome.assignment, outcome.work
    if assignment.pk in led:
        return Step.TABLE
    if outcome.status == Status.FINISHED:
        just_now = work.ended_at and timezone.now() - work.ended_at < LESSON
        early = just_now and (not assignment.handler.is_seated or _is_under_way(assignment))
        return Step.FINISHED_EARLY if early else None
    if assignment.handler.is_lesson:
        # Nobody is kept waiting for a second seat, or for games that are over.
        return None if outcome.has_begun or has_been_played(assignment) else Step.WAIT
    if not work.can_go_on or (is_part(assignment) and not assignment.is_classwork):
        return None
    if assignment.handler.is_warm_up and assignment.is_classwork and not assignment.is_overdue:
        return Step.WARM_UP
    return Step.LATE_WORK if assignment.is_overdue else Step.WORK


def _is_under_way(assignment: Assignment) -> bool:
    games = Match.objects.filter(table__assignment=assignment, ended_at=None)
    return games.filter(active_at__gte=timezone.now() - IN_PLAY).exists()
