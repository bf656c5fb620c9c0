from datetime import date
from typing import NamedTuple

from django.db.models import Q


class Period(NamedTuple):
    """A range of days, both ends included. An end that is None is open."""

    first: date | None = None
    last: date | None = None

    @property
    def days(self) -> Q:
        bounds = {"day__gte": self.first, "day__lte": self.last}
        return Q(**{lookup: day for lookup, day in bounds.items() if day})


ALL_TIME = Period()
