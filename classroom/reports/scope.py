"""What a report is about: one class over some days."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property, lru_cache
from itertools import starmap
from typing import Self
from urllib.parse import urlencode

from django.urls import reverse

from classroom.rosters.models import Classroom, Enrolment
from classroom.skills.model.facts import Fact
from classroom.skills.selectors.period import Period

USUAL_DAYS = 28


def last_day_of(classroom: Classroom, enrolment: Enrolment | None = None) -> date:
    """A child's history follows them, so a class sees it only until it ends or the child leaves."""
    ends = (classroom.archived_at, enrolment.removed_at if enrolment else None)
    return min([classroom.today(), *(end.astimezone(classroom.zone).date() for end in ends if end)])


@dataclass(frozen=True)
class Scope:
    classroom: Classroom
    first: date
    last: date

    @classmethod
    def ending(cls, classroom: Classroom, last: date, days: int = USUAL_DAYS) -> Self:
        return cls(classroom, last - timedelta(days=days - 1), last)

    @property
    def period(self) -> Period:
        return Period(self.first, self.last)

    @property
    def instants(self) -> tuple[datetime, datetime]:
        """The midnights before and after the days, in the class's time zone."""
        zone, after = self.classroom.zone, self.last + timedelta(days=1)
        return datetime.combine(self.first, time(), zone), datetime.combine(after, time(), zone)

    @cached_property
    def query(self) -> str:
        """Carries the days from page to page."""
        return f"first={self.first}&last={self.last}"

    def moves_url(self, fact: Fact | None = None, **filters: object) -> str:
        """The page of the moves behind a figure. The filters are `MovesForm`'s fields."""
        chosen = {"first": self.first, "last": self.last, **(fact._asdict() if fact else {})}
        return f"{self._moves_path}?{'&'.join(starmap(_parameter, (chosen | filters).items()))}"

    @cached_property
    def _moves_path(self) -> str:
        return reverse("reports:moves", args=[self.classroom.pk])


@lru_cache(maxsize=1024, typed=True)
def _parameter(name: str, value: object) -> str:
    """A dashboard has hundreds of links, made from the same few values."""
    return urlencode({name: value})
