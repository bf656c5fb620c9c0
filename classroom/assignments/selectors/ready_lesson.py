"""The warm-up and the closing puzzles of a ready-made lesson, which belong to its day only."""

from django.db.models import QuerySet

from classroom.assignments.models import Assignment
from classroom.rosters.models import Classroom

PART = "is_lesson_part"
"""The key in `Assignment.settings` that marks them. They open at the same moment as their game."""


def is_part(assignment: Assignment) -> bool:
    return bool(assignment.settings.get(PART))


def parts_in(class_id: int) -> QuerySet[Assignment]:
    return Assignment.objects.filter(classroom=class_id, **{f"settings__{PART}": True})


def parts_with(game: Assignment) -> QuerySet[Assignment]:
    return parts_in(game.classroom_id).filter(opens_at=game.opens_at)


def open_games(classroom: Classroom) -> QuerySet[Assignment]:
    """Those of ready-made lessons."""
    return classroom.assignments.filter(
        kind=Assignment.Kind.CLASSMATES,
        closed_at=None,
        opens_at__in=parts_in(classroom.pk).values("opens_at"),
    )


def ids_with_parts(assignment: Assignment) -> list[int]:
    """A child who is away from a lesson's game is away from the rest of it."""
    parts = () if is_part(assignment) else parts_with(assignment).values_list("pk", flat=True)
    return [assignment.pk, *parts]
