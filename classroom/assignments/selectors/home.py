"""What a child should do now, and what else is waiting."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum, auto

from django.db.models import F, Q
from django.utils import timezone

from classroom.assignments.models import Assignment
from classroom.assignments.selectors.progress import Outcome, Status, outcomes
from classroom.assignments.selectors.work import own_work
from classroom.rosters.models import Classroom, User
from games.matches.models import Match, Seat
from games.matches.selectors import OpenMatch, open_matches, running_matches
from puzzles.selectors.streaks import DailyStatus, Today, daily_status

IN_PLAY = timedelta(minutes=15)  # since its last move, for a game to be this lesson's
LESSON = timedelta(hours=1)


class Step(IntEnum):
    """The most pressing first. Practice is always there, so nothing after it is ever the first."""

    TABLE = auto()  # the teacher's game is on
    WAIT = auto()  # for the teacher to start it
    WORK = auto()
    FINISHED_EARLY = auto()
    MY_TURN = auto()
    INVITATION = auto()
    DAILY = auto()
    LATE_WORK = auto()
    PRACTICE = auto()
    THEIR_TURN = auto()
    PAUSED = auto()


@dataclass(frozen=True)
class Task:
    step: Step
    game: OpenMatch | None = None
    work: Outcome | None = None
    icons: Sequence[str] = ()  # of the other children in the game, for a child who cannot read


@dataclass(frozen=True)
class Home:
    now: Task
    others: list[Task]
    daily: DailyStatus
    called_to: Match | None


def home_of(student: User, classroom: Classroom) -> Home:
    """Work and games from all the child's classes; the daily puzzle from this one."""
    games, daily = open_matches(student), daily_status(classroom, student.pk)
    called_to = _called_to(games)
    icons = _icons_of_others(student, games) if games else {}
    tasks = [
        Task(_game_step(game, called_to), game, icons=icons.get(game.match.pk, ()))
        for game in games
    ]
    tasks += [Task(step, work=each) for each in _open_work(student) if (step := _work_step(each))]
    if daily.today in (Today.TO_DO, Today.STARTED):
        tasks.append(Task(Step.DAILY))
    first, *rest = sorted([*tasks, Task(Step.PRACTICE)], key=lambda task: task.step)
    # The puzzle and practice have places of their own, and nobody can act on a wait.
    unlisted = (Step.DAILY, Step.PRACTICE, Step.FINISHED_EARLY, Step.WAIT)
    return Home(first, [task for task in rest if task.step not in unlisted], daily, called_to)


def table_called_to(student: User) -> Match | None:
    """The assigned game that is going on now."""
    return _called_to(open_matches(student))


def _called_to(games: list[OpenMatch]) -> Match | None:
    since = timezone.now() - IN_PLAY
    assigned = (game.match for game in games if game.match.purpose == Match.Purpose.ASSIGNED)
    in_play = (match for match in assigned if not match.is_paused and match.active_at >= since)
    return max(in_play, key=lambda match: match.pk, default=None)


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


def _open_work(student: User) -> list[Outcome]:
    """The soonest due first, then the newest."""
    now = timezone.now()
    current = own_work(student).filter(
        Q(table=None) | Q(table__match__ended_at__gte=now - LESSON),
        excused_on=None,
        assignment__closed_at=None,
        assignment__opens_at__lte=now,
    )
    newest_first = current.order_by("-assignment__opens_at", "-assignment_id")
    found = outcomes((each.assignment for each in newest_first), student.pk)
    never = datetime.max.replace(tzinfo=now.tzinfo)
    work = [outcome for each in found.values() for outcome in each]
    return sorted(work, key=lambda outcome: outcome.assignment.due_at or never)


def _work_step(outcome: Outcome) -> Step | None:
    assignment, now = outcome.assignment, timezone.now()
    if outcome.status in (Status.FINISHED, Status.LEFT):
        just_now = outcome.finished_at and now - outcome.finished_at < LESSON
        early = just_now and (outcome.puzzles or _is_under_way(assignment))
        return Step.FINISHED_EARLY if early else None
    if assignment.kind == Assignment.Kind.CLASSMATES:
        is_this_lesson = now - assignment.opens_at < LESSON or _is_under_way(assignment)
        return Step.WAIT if is_this_lesson else None
    return Step.LATE_WORK if assignment.is_overdue else Step.WORK


def _is_under_way(assignment: Assignment) -> bool:
    games = running_matches(assignment.classroom).filter(table__assignment=assignment)
    return games.filter(active_at__gte=timezone.now() - IN_PLAY).exists()
