"""What a kind of assignment does, so that everything else can treat all kinds alike."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from django.template import Engine, Template
from django.urls import URLPattern
from django.utils.translation import gettext_lazy

from classroom.assignments.forms.settings import SettingsForm
from classroom.assignments.models import Assignee, Assignment
from classroom.assignments.pacing import Estimate
from classroom.assignments.selectors.progress import Outcome, Result, Work
from classroom.rosters.models import User

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

DECLARED = ("name", "title", "icon", "settings_form")
TEMPLATES = ("settings.html", "live.html")


@dataclass(frozen=True)
class Card:
    """What the child's home page says of some work, beside its name and due time."""

    title: str
    progress: str = ""
    address: str = ""
    """Without one, the card is a button that calls `Kind.begin`."""
    says_it_all: bool = False
    """The work's name would only repeat the title, unless the teacher wrote it."""


@dataclass(frozen=True)
class Going:
    """Work that the teacher leads away from any table, and has begun but not ended."""

    assignment_id: int
    is_paused: bool
    active_at: datetime
    progress: str
    address: str
    """The teacher's page that leads it."""


class Kind(ABC):
    """Its folder also holds two templates, unless it inherits them.

    `settings.html` draws its `form` on the page that sets work. `live.html` draws its `section`
    of the live view, under the assignment's name and tally.
    """

    name: ClassVar[str]
    """Stored with each assignment, so it never changes."""
    title: ClassVar["StrOrPromise"]
    icon: ClassVar[str]
    settings_form: ClassVar[type[SettingsForm]]
    is_lesson: ClassVar[bool] = False
    """The children wait for the teacher to start it, and it belongs to that one day."""
    is_seated: ClassVar[bool] = False
    """The teacher can start it for the children who are here, at `start_address`."""
    start_label: ClassVar["StrOrPromise"] = gettext_lazy("Seat children")
    is_warm_up: ClassVar[bool] = False
    """As classwork it comes first, and fills the wait for the teacher to start a game."""
    urlpatterns: ClassVar[Sequence[URLPattern]] = ()
    """Its own pages, which join the `assignments` namespace."""

    # Its settings

    @abstractmethod
    def describe(self, assignment: Assignment) -> str:
        """The name of an assignment that the teacher gave no title."""

    @abstractmethod
    def estimate(self, assignment: Assignment) -> Estimate: ...

    def settings_of(self, assignment: Assignment) -> Any:
        """What `save_settings` needs to set the same work again."""
        return assignment.settings

    def save_settings(self, teacher: User, draft: Assignment, settings: Any) -> None:
        """Just before the draft is saved. None changes nothing. May raise `ValidationError`."""
        if settings is not None:
            draft.settings = settings

    def subject(self, assignment: Assignment) -> object:
        """What results are reported under. It cannot be changed once a child has played."""
        return assignment.game, assignment.preset

    def chosen_facts(self, assignment: Assignment) -> str:
        """Such as "Tables: 7, 8", for the teacher's and the child's cards."""
        return ""

    def children_at_a_table(self, assignment: Assignment) -> int:
        """None sit at one, unless its work is matches."""
        return 0

    # How it starts and stops

    def start_address(self, assignment: Assignment) -> str:
        """The teacher's page that starts it. A duty only of a kind that `is_seated`."""
        return ""

    @abstractmethod
    def begin(self, student: User, assignment: Assignment) -> str:
        """Starts a child's own open work, unless it is under way, and gives its address."""

    @abstractmethod
    def try_out(self, teacher: User, assignment: Assignment) -> str:
        """The address at which the teacher can do the work, leaving no evidence."""

    def call_for(self, student: User) -> str:
        """Where this child is wanted right now, if not at a table. Every tablet asks it often."""
        return ""

    def held_at(self, assignment: Assignment) -> datetime | None:
        """When the teacher started a lesson, which decides the day that an excuse covers."""
        return None

    def children_changed(self, assignment: Assignment) -> None:  # noqa: B027
        """Just after a child is given the work, or let off it."""

    def going_on(self, class_ids: Collection[int]) -> list[Going]:
        """The home page offers these first, and the live view pauses them with the class."""
        return []

    def set_paused(self, teacher: User, assignment_id: int, paused: bool) -> None:  # noqa: B027
        """For work that `going_on` lists."""

    def wall_address(self, class_id: int, token: str) -> str:
        """A page of its own that the class's projector should show now."""
        return ""

    def is_for_one_day(self, assignment: Assignment) -> bool:
        """If so, a child who is away on its last day is excused all of it."""
        return True

    def close(self, teacher: User, assignment: Assignment) -> None:  # noqa: B027
        """Stops whatever is still going on."""

    def delete(self, assignment: Assignment) -> None:
        assignment.delete()

    # What counts as finished, and its results

    @abstractmethod
    def work(self, assignees: Sequence[Assignee]) -> Iterable[tuple[Assignee, Work]]:
        """Each go that these children have had, the oldest first, in a fixed number of queries."""

    @abstractmethod
    def result(self, outcome: Outcome) -> Result | None:
        """How one child did, with no query. None while there is nothing to say."""

    @abstractmethod
    def sources(self, assignment: Assignment) -> list[str]:
        """The `Evidence.source` of everything done for it."""

    def links(self, assignment: Assignment) -> list[tuple[str, str]]:
        """The label and address of each page of its own that the assignment's page leads to."""
        return []

    # Its cards

    @abstractmethod
    def home_card(self, outcome: Outcome) -> Card: ...

    @cached_property
    def settings_template(self) -> Template:
        return self._template("settings.html")

    @cached_property
    def live_template(self) -> Template:
        return self._template("live.html")

    @classmethod
    def missing_duties(cls) -> list[str]:
        missing = [name for name in DECLARED if not getattr(cls, name, None)]
        missing += sorted(cls.__abstractmethods__)
        if form := getattr(cls, "settings_form", None):
            missing += [f"{form.__name__}.{name}" for name in form.missing_duties()]
        if cls.is_lesson and not cls.is_seated:
            missing.append("is_seated")
        if cls.is_seated and cls.start_address is Kind.start_address:
            missing.append("start_address")
        return missing + [name for name in TEMPLATES if not cls._file(name)]

    @classmethod
    def _file(cls, name: str) -> Path | None:
        kinds = (each for each in cls.__mro__ if issubclass(each, Kind))
        files = (Path(inspect.getfile(each)).with_name(name) for each in kinds)
        return next((file for file in files if file.is_file()), None)

    def _template(self, name: str) -> Template:
        file = self._file(name)
        assert file, "the registry has checked"
        return Engine.get_default().from_string(file.read_text(encoding="utf-8"))
