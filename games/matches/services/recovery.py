"""Finds due work whose message was lost."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.matches.models import Match, Seat
from games.matches.services import seating

BOT_PATIENCE = timedelta(seconds=4)
REVIEW_PATIENCE = timedelta(minutes=5)


def claim_overdue_bots() -> list[int]:
    return _claim("bot_asked_at", BOT_PATIENCE)


def claim_overdue_reviews() -> list[int]:
    return _claim("review_asked_at", REVIEW_PATIENCE)


def fill_erased_seats() -> None:
    running = Match.objects.filter(ended_at=None).values("pk")
    empty = Seat.objects.filter(match__in=running, student=None, teacher=None, bot_level=None)
    if match_ids := list(empty.values_list("match", flat=True)):
        seating.fill_empty_seats(Match.objects.filter(pk__in=match_ids))


def _claim(asked_at: str, patience: timedelta) -> list[int]:
    """Marks them as asked again, so that a slow worker is not buried in reminders."""
    now = timezone.now()
    # A time in the future means that the clock was set back.
    overdue = Q(**{f"{asked_at}__lt": now - patience}) | Q(**{f"{asked_at}__gt": now + patience})
    matches = Match.objects.filter(overdue, **{f"{asked_at}__isnull": False})
    found = list(matches.values_list("pk", flat=True))
    return [pk for pk in found if matches.filter(pk=pk).update(**{asked_at: now})]
