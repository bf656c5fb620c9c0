"""Voiding a match from a child's report."""

from django.shortcuts import get_object_or_404

from classroom.rosters.models import User
from classroom.rosters.selectors import taught_enrolment
from classroom.skills.services import voiding
from games.matches.evidence import source_of
from games.matches.models import Match
from games.matches.services import teaching


def void_match(
    teacher: User, class_id: int, student_id: int, match_id: int, *, everyone: bool, in_force: bool
) -> None:
    """A match that is void for all its players counts again for all of them."""
    taught_enrolment(teacher, class_id, student_id)
    match = get_object_or_404(Match, pk=match_id, classroom=class_id)
    if everyone if in_force else match.voided_at:
        teaching.void_match(teacher, match_id, in_force=in_force)
    else:
        voiding.void_match(teacher, class_id, student_id, source_of(match_id), in_force=in_force)
