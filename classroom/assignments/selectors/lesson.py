"""Which tables make up the present lesson: those that the teacher called children to last."""

from collections.abc import Collection
from datetime import datetime, time, timedelta

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from classroom.assignments.kinds import KINDS
from classroom.assignments.kinds.base import Going, Kind
from classroom.assignments.models import Assignment, Table
from classroom.rosters.models import Classroom

IN_PLAY = timedelta(minutes=15)  # since its last move, for a game to be going on now
LESSON = timedelta(hours=1)


def called_tables() -> QuerySet[Table]:
    """Unfinished games that a teacher started."""
    return Table.objects.filter(match__ended_at=None).exclude(called_at=None)


def lesson_tables(classroom: Classroom) -> list[Table]:
    """Several groups' games, started within an hour of each other, are one lesson."""
    midnight = datetime.combine(classroom.today(), time(), classroom.zone)
    # An earlier day's games, left running for the children to finish, are nobody's lesson.
    is_present = (
        Q(called_at__gte=midnight)
        | Q(match__is_paused=True)
        | Q(match__active_at__gte=timezone.now() - IN_PLAY)
    )
    own = called_tables().filter(match__classroom=classroom)
    tables = own.filter(assignment__in=own.filter(is_present).values("assignment"))
    rows = [
        (table.called_at, table)
        for table in tables.select_related("assignment__classroom")
        if table.called_at and not table.assignment.is_homework
    ]
    last_call = max((called_at for called_at, _ in rows), default=timezone.now())
    current = {table.assignment_id for called_at, table in rows if last_call - called_at < LESSON}
    return [table for _, table in rows if table.assignment_id in current]


def led_work(class_ids: Collection[int]) -> list[tuple[Kind, Going]]:
    """What the teachers of these classes are leading, or have left unfinished."""
    return [(kind, going) for kind in KINDS.values() for going in kind.going_on(class_ids)]


def is_in_lesson(going: Going, classroom: Classroom) -> bool:
    """Work that was left paused on an earlier day is not resumed with the class."""
    return timezone.localdate(going.active_at, classroom.zone) == classroom.today()


def is_paused(assignment: Assignment) -> bool:
    return called_tables().filter(assignment=assignment, match__is_paused=True).exists()


def has_been_played(assignment: Assignment) -> bool:
    """Children were seated, and every table has finished."""
    endings = list(assignment.tables.values_list("match__ended_at", flat=True))
    return bool(endings) and all(endings)


def last_table_number(assignment: Assignment) -> int:
    """Numbers run on through the room, so that two groups do not each have a table 1."""
    in_the_room = Q(
        match__classroom=assignment.classroom_id,
        match__ended_at=None,
        called_at__gte=timezone.now() - LESSON,
    )
    own = assignment.tables.aggregate(last=Max("number"))["last"]
    others = Table.objects.filter(in_the_room).aggregate(last=Max("number"))["last"]
    return max(own or 0, others or 0)
