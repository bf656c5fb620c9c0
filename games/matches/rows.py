"""The reads that every command makes, as SQL.

Building these queries with the ORM took several times as long as running them, and a third of
the time of a move.
"""

from collections.abc import Collection
from typing import TypeVar

from django.db import connection
from django.db.models import Model

from classroom.rosters.models import Classroom, Student
from games.matches.models import Match, Seat

Row = TypeVar("Row", bound=Model)

_MATCHES = "SELECT * FROM matches_match WHERE id IN ({ids}) ORDER BY id"
_CLASSES = "SELECT * FROM rosters_classroom WHERE id IN ({ids})"
_STUDENTS = "SELECT * FROM rosters_student WHERE user_id IN ({ids})"
_SEATS = """
    SELECT seat.*, enrolment.icon
    FROM matches_seat seat
    JOIN matches_match played ON played.id = seat.match_id
    LEFT JOIN rosters_enrolment enrolment
        ON enrolment.student_id = seat.student_id
        AND enrolment.classroom_id = played.classroom_id
        AND enrolment.removed_at IS NULL
    WHERE seat.match_id IN ({ids})
    ORDER BY seat."index"
"""
_COMMAND = "SELECT 1 FROM matches_turn WHERE match_id = %s AND seat = %s AND command_id = %s"
_LARGEST_ID = 2**63 - 1


def matches(ids: Collection[int], *, lock: bool) -> list[Match]:
    """With their classes. On SQLite a transaction already holds the only lock there is."""
    locking = " FOR NO KEY UPDATE" if lock and connection.features.has_select_for_update else ""
    found = _select(Match, _MATCHES + locking, [pk for pk in ids if pk <= _LARGEST_ID])
    classes = _select(Classroom, _CLASSES, {match.classroom_id for match in found})
    by_id = {classroom.pk: classroom for classroom in classes}
    # Without a lock, a class can be erased between the two reads.
    found = [match for match in found if match.classroom_id in by_id]
    for match in found:
        match.classroom = by_id[match.classroom_id]
    return found


def seats(match_ids: Collection[int]) -> list[tuple[Seat, str | None]]:
    """With their children, and the icon of each child who is still in the match's class."""
    found = _select(Seat, _SEATS, match_ids)
    students = _select(Student, _STUDENTS, {seat.student_id for seat in found if seat.student_id})
    by_id = {student.pk: student for student in students}
    for seat in found:
        seat.student = by_id.get(seat.student_id) if seat.student_id else None
    return [(seat, vars(seat).pop("icon")) for seat in found]


def command_was_played(match_id: int, seat: int, command_id: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(_COMMAND, [match_id, seat, command_id])
        return cursor.fetchone() is not None


def _select(model: type[Row], sql: str, ids: Collection[int]) -> list[Row]:
    if not ids:
        return []
    places = ", ".join(["%s"] * len(ids))
    return list(model._default_manager.raw(sql.format(ids=places), list(ids)))
