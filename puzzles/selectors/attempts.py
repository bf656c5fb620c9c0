"""Attempts, limited to those that the acting user may see."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from classroom.rosters.models import Classroom, User
from classroom.rosters.selectors import own_enrolments, taught_classes
from puzzles.models import Attempt


def classes_of(user: User) -> QuerySet[Classroom]:
    if user.is_teacher:
        return taught_classes(user)
    return Classroom.objects.filter(pk__in=own_enrolments(user).values("classroom"))


def own_attempt(player: User, attempt_id: int) -> Attempt:
    attempts = Attempt.objects.filter(player=player, classroom__in=classes_of(player))
    related = attempts.select_related("puzzle", "classroom", "daily", "puzzle_set", "player")
    return get_object_or_404(related, pk=attempt_id)
