"""Turn timers. Time counts only while the server is up and somebody is at the table."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.matches.models import Heartbeat, Match, Turn
from games.matches.services import changes
from games.matches.table import Table, lock_tables

CHECK_EVERY = timedelta(seconds=2)
SLACK = timedelta(seconds=1.5)
SHORT_GAP = timedelta(seconds=8)
"""The time lost in one is given back. After any other gap, each timer starts again."""


def check_timers() -> None:
    timed = Match.objects.filter(deadline__isnull=False)
    if not timed.exists():
        return
    now = _beat()
    # A transaction each, so that one table never waits for all the others.
    for match_id in list(timed.filter(deadline__lte=now).values_list("pk", flat=True)):
        with transaction.atomic():
            for table in lock_tables(timed.filter(pk=match_id, deadline__lte=now)):
                _run_out(table, now)


@transaction.atomic
def _beat() -> datetime:
    """A gap since the last beat means downtime, sleep or a moved clock, which costs no time."""
    last = Heartbeat.objects.select_for_update().filter(pk=1).first()
    now = timezone.now()
    gap = now - last.at if last else timedelta.max
    # A little either way is no gap: beats come late, and workers' clocks differ.
    if not -SLACK <= gap <= CHECK_EVERY + SLACK:
        for table in lock_tables(Match.objects.filter(deadline__isnull=False)):
            if table.match.deadline and timedelta() < gap <= SHORT_GAP:
                table.match.deadline += gap - CHECK_EVERY
            else:
                changes.restart_clock(table)
            changes.save(table)
    Heartbeat(pk=1, at=now).save()
    return now


def _run_out(table: Table, now: datetime) -> None:
    deadline = table.match.deadline
    present = [seat.seen_at for seat in table.seats if seat.seen_at and seat.is_on(now)]
    if not present:
        table.match.deadline = None
        changes.save(table)
    # Only a visit after the deadline shows that a move could have reached the server.
    elif deadline and max(present) >= deadline:
        for seat in table.awaited:
            if not seat.is_bot:
                changes.move_on(table, seat, Turn.By.CLOCK)
