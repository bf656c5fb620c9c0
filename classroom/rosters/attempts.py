"""Limits on wrong tries. They live in the database, so every process counts the same."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, QuerySet
from django.utils import timezone

from classroom.rosters.models import FailedTry

LONGEST_WINDOW = timedelta(days=1)


@dataclass(frozen=True)
class Limit:
    """At most `most` wrong tries for one subject within any `window`."""

    kind: str
    most: int
    window: timedelta

    def recent(self) -> QuerySet[FailedTry]:
        return FailedTry.objects.filter(kind=self.kind, at__gt=timezone.now() - self.window)

    def left(self, subject: object) -> int:
        return max(self.most - self.recent().filter(subject=str(subject)).count(), 0)

    def spent_among(self, subjects: Iterable[object]) -> set[str]:
        tries = self.recent().filter(subject__in=[str(subject) for subject in subjects])
        counts = tries.values("subject").annotate(count=Count("pk"))
        return set(counts.filter(count__gte=self.most).values_list("subject", flat=True))

    def record(self, subject: object) -> FailedTry:
        now = timezone.now()
        FailedTry.objects.filter(at__lt=now - LONGEST_WINDOW).delete()
        return FailedTry.objects.create(kind=self.kind, subject=str(subject), at=now)

    def reserve(self, subject: object) -> FailedTry | None:
        """Counts a try before it is judged, so that tries made at once cannot pass the limit.

        None means that no try is left. Delete the result if the try turns out right.
        """
        if not self.left(subject):
            return None
        reserved = self.record(subject)
        if self.recent().filter(subject=str(subject)).count() > self.most:
            reserved.delete()
            return None
        return reserved

    def stored(self, subject: object) -> QuerySet[FailedTry]:
        return FailedTry.objects.filter(kind=self.kind, subject=str(subject))

    def lift(self, subject: object) -> None:
        self.stored(subject).delete()


# docs/rosters.md works out what these numbers allow a guesser.
PICTURES = Limit("pictures", 12, timedelta(days=1))
CLASS_CODES = Limit("class-code", 200, timedelta(hours=1))
TURNED_AWAY = Limit("turned-away", 1, CLASS_CODES.window)  # a right code from a locked address
PASSWORDS = Limit("password", 10, timedelta(minutes=15))
RESET_MAILS = Limit("reset-mail", 3, timedelta(hours=1))
