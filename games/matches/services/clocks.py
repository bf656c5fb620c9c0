"""Turn timers. Time counts only while the server is up and somebody is at the table."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.matches.models import Heartbeat, Match, Turn
from games.matches.services import changes
from games.matches.table import Table, lock_tables

CHECK_EVERY = timedelta(seconds=2)
LONGEST_GAP = 3 * CHECK_EVERY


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
    """A gap since the last beat means downtime, sleep or a moved clock: all timers restart."""
    last = Heartbeat.objects.select_for_update().filter(pk=1).first()
    now = timezone.now()
    # A little way back is no gap: workers' clocks differ.
    if not last or not -CHECK_EVERY <= now - last.at <= LONGEST_GAP:
        for table in lock_tables(Match.objects.filter(deadline__isnull=False)):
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
