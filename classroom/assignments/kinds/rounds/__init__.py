"""Quick rounds: so many of them, one on each school day, or a practice tables check."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, ngettext

from classroom.assignments.kinds.base import Card, Kind
from classroom.assignments.kinds.rounds.form import MINUTES_A_ROUND, RoundsForm
from classroom.assignments.kinds.rounds.progress import Record, work_of
from classroom.assignments.kinds.rounds.terms import NAME, Plan, Terms, set_by
from classroom.assignments.models import Assignee, Assignment
from classroom.assignments.pacing import Estimate
from classroom.assignments.selectors.progress import Outcome, Result, Work
from classroom.common.signs import local_signs
from classroom.rosters.models import User
from classroom.rounds.forms import title_of
from classroom.rounds.models import Round
from classroom.rounds.services.starting import start_round
from classroom.rounds.work import WORK
from classroom.skills.model import programmes
from classroom.skills.model.questions import Question

FACTS_NAMED = 6


class Rounds(Kind):
    name = NAME
    title = gettext_lazy("Quick rounds")
    icon = "zap"
    settings_form = RoundsForm
    is_warm_up = True

    def describe(self, assignment: Assignment) -> str:
        terms = Terms.of(assignment)
        if terms.plan != Plan.COUNT:
            return str(Plan(terms.plan).label)
        return WORK.count(terms.count)

    def estimate(self, assignment: Assignment) -> Estimate:
        return Estimate(MINUTES_A_ROUND * Terms.of(assignment).count)

    def save_settings(self, teacher: User, draft: Assignment, settings: Any) -> None:
        draft.settings = Terms(**(draft.settings if settings is None else settings)).to_json()
        draft.game = draft.preset = ""

    def subject(self, assignment: Assignment) -> object:
        terms = Terms.of(assignment)
        return terms.plan, terms.subject

    def chosen_facts(self, assignment: Assignment) -> str:
        subject = Terms.of(assignment).subject
        if not subject.facts:
            return title_of(programmes.named(subject.programme)) if subject.programme else ""
        names = [Question(fact).text().removesuffix(" = ▢") for fact in subject.facts]
        return local_signs(", ".join(names[:FACTS_NAMED])) + "…" * (len(names) > FACTS_NAMED)

    def is_for_one_day(self, assignment: Assignment) -> bool:
        return Terms.of(assignment).plan != Plan.DAILY

    def begin(self, student: User, assignment: Assignment) -> str:
        own = list(assignment.assignees.filter(student=student.pk))
        if not any(work.can_go_on for _, work in work_of(own)):
            return reverse("assignments:home")
        subject, class_id = Terms.of(assignment).subject, assignment.classroom_id
        started = start_round(student, class_id, subject, set_by=set_by(assignment))
        return reverse("rounds:round", args=[started.pk])

    def try_out(self, teacher: User, assignment: Assignment) -> str:
        terms = Terms.of(assignment)
        asked = {"programme": terms.programme, "facts": ",".join(terms.facts)}
        query = urlencode({"check": 1} if terms.plan == Plan.CHECK else asked)
        return f"{reverse('rounds:trial', args=[assignment.classroom_id])}?{query}"

    def work(self, assignees: Sequence[Assignee]) -> Iterator[tuple[Assignee, Work]]:
        return work_of(assignees)

    def result(self, outcome: Outcome) -> Result | None:
        record = outcome.work.record
        if not (isinstance(record, Record) and (latest := record.latest)):
            return None
        address = WORK.url(latest.pk)
        if record.wanted == 1 and self.is_for_one_day(outcome.assignment):
            return Result(latest.summary, (), address)
        right, asked = sum(it.right for it in record.rounds), sum(it.asked for it in record.rounds)
        score = gettext("%(right)s of %(asked)s right") % {"right": right, "asked": asked}
        return Result(_so_far(outcome.assignment, record), [score], address)

    def sources(self, assignment: Assignment) -> list[str]:
        rounds = Round.objects.filter(set_by=set_by(assignment))
        return [WORK.source(pk) for pk in rounds.values_list("pk", flat=True)]

    def home_card(self, outcome: Outcome) -> Card:
        plan, record = Terms.of(outcome.assignment).plan, outcome.work.record
        if plan == Plan.CHECK:
            return Card(gettext("Try your tables"))
        if plan == Plan.COUNT and isinstance(record, Record) and record.done:
            return Card(gettext("Quick round"), _so_far(outcome.assignment, record))
        is_single = plan == Plan.COUNT and Terms.of(outcome.assignment).count == 1
        return Card(gettext("Quick round"), says_it_all=is_single)


def _so_far(assignment: Assignment, record: Record) -> str:
    if Terms.of(assignment).plan == Plan.DAILY:
        words = ngettext("%(done)s of %(size)s day", "%(done)s of %(size)s days", record.wanted)
    else:
        words = ngettext("%(done)s of %(size)s round", "%(done)s of %(size)s rounds", record.wanted)
    return words % {"done": record.done, "size": record.wanted}
