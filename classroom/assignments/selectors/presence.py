"""Who is signed in."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from classroom.assignments.models import Presence
from classroom.rosters.models import Classroom
from classroom.rosters.selectors import roster
from games.matches.models import Seat

# Long enough for a child to do today's puzzle while the others sign in.
RECENTLY = timedelta(minutes=15)


def signed_in(classroom: Classroom) -> set[int]:
    """The children who were lately on their home page or at a board."""
    since = timezone.now() - RECENTLY
    at_home = Presence.objects.filter(seen_at__gte=since).values("student")
    seats = Seat.objects.filter(match__classroom=classroom, match__ended_at=None)
    at_a_board = seats.filter(seen_at__gte=since).values("student")
    seen = Q(student__in=at_home) | Q(student__in=at_a_board)
    return set(roster(classroom).filter(seen).values_list("student", flat=True))
