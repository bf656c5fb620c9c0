"""A set of puzzles, which each child works through alone."""

from collections.abc import Iterator, Sequence

from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from classroom.assignments import pacing
from classroom.assignments.ages import facts_title
from classroom.assignments.kinds.base import Card, Kind
from classroom.assignments.kinds.puzzles.form import PuzzleForm
from classroom.assignments.models import Assignee, Assignment
from classroom.assignments.selectors.progress import Outcome, Result, Status, Work
from classroom.rosters.models import User
from puzzles.labels import set_title, subject_title
from puzzles.models import PuzzleSet
from puzzles.selectors.sets import Progress, set_attempts, set_progress
from puzzles.services.sets import SetChoices, change_set, choices_of, create_set
from puzzles.work import WORK


class Puzzles(Kind):
    name = Assignment.Kind.PUZZLES.value
    title = Assignment.Kind.PUZZLES.label
    icon = "puzzle"
    settings_form = PuzzleForm

    def describe(self, assignment: Assignment) -> str:
        chosen = _set_of(assignment)
        if subject := subject_title(chosen.theme, puzzle_kind=chosen.puzzle_kind):
            return gettext("Puzzles: %(theme)s") % {"theme": subject}
        return gettext("Puzzles")

    def estimate(self, assignment: Assignment) -> pacing.Estimate:
        return pacing.Estimate(pacing.puzzle_minutes(_set_of(assignment).size))

    def settings_of(self, assignment: Assignment) -> SetChoices:
        return choices_of(_set_of(assignment))

    def save_settings(self, teacher: User, draft: Assignment, settings: SetChoices | None) -> None:
        if draft.pk and settings:
            change_set(teacher, _set_of(draft), settings)
        elif settings:
            draft.puzzle_set = create_set(teacher, draft.classroom, settings)
        elif draft.puzzle_set is None:
            raise ValidationError(gettext("Choose the puzzles."))
        draft.game, draft.preset = _set_of(draft).game, _set_of(draft).preset

    def subject(self, assignment: Assignment) -> object:
        return assignment.game, assignment.preset, set_title(_set_of(assignment))

    def chosen_facts(self, assignment: Assignment) -> str:
        return facts_title(vars(_set_of(assignment)))

    def begin(self, student: User, assignment: Assignment) -> str:
        return _address(assignment)

    def try_out(self, teacher: User, assignment: Assignment) -> str:
        return _address(assignment)

    def delete(self, assignment: Assignment) -> None:
        """A set takes its assignment with it."""
        _set_of(assignment).delete()

    def work(self, assignees: Sequence[Assignee]) -> Iterator[tuple[Assignee, Work]]:
        children = {each.student_id for each in assignees}
        sets = {_set_of(each.assignment).pk for each in assignees}
        progress = set_progress(sets, children.pop() if len(children) == 1 else None)
        for assignee in assignees:
            chosen = _set_of(assignee.assignment)
            yield assignee, _work(progress[chosen.pk, assignee.student_id], chosen.size)

    def result(self, outcome: Outcome) -> Result | None:
        if not ((progress := outcome.puzzles) and outcome.has_begun):
            return None
        size = _set_of(outcome.assignment).size
        solved = gettext("%(solved)s of %(size)s solved")
        notes = [solved % {"solved": progress.solved, "size": size}]
        if hints := progress.hints:
            notes.append(ngettext("%(count)s hint", "%(count)s hints", hints) % {"count": hints})
        done = gettext("%(done)s of %(size)s done")
        return Result(done % {"done": progress.done, "size": size}, notes)

    def sources(self, assignment: Assignment) -> list[str]:
        attempts = set_attempts([_set_of(assignment).pk])
        return [WORK.source(pk) for pk in attempts.values_list("pk", flat=True)]

    def home_card(self, outcome: Outcome) -> Card:
        progress, size = outcome.puzzles, _set_of(outcome.assignment).size
        so_far = _so_far(progress, size) if progress and progress.done else ""
        is_plain = not _set_of(outcome.assignment).theme
        return Card(gettext("Solve your puzzles"), so_far, _address(outcome.assignment), is_plain)


def _set_of(assignment: Assignment) -> PuzzleSet:
    assert assignment.puzzle_set
    return assignment.puzzle_set


def _address(assignment: Assignment) -> str:
    return reverse("puzzles:set", args=[assignment.puzzle_set_id])


def _so_far(progress: Progress, size: int) -> str:
    return gettext("%(done)s of %(size)s") % {"done": progress.done, "size": size}


def _work(progress: Progress, size: int) -> Work:
    has_played = bool(progress.opened or progress.voided)
    if progress.done + progress.voided < size:
        status = Status.STARTED if has_played else Status.NOT_STARTED
        return Work(status, has_played=has_played, record=progress)
    status = Status.FINISHED if progress.worked else Status.GAVE_UP
    return Work(
        Status.VOIDED if progress.voided else status,
        has_played=True,
        ended_at=progress.last_ended_at,
        points=progress.stars,
        can_go_on=False,
        record=progress,
    )
