"""Apply evidence to the ratings, in one stored order, and apply it again from the start."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Sum

from classroom.rosters.models import Student
from classroom.skills.model.difficulty import Difficulty, Testimony, difficulty_of
from classroom.skills.model.facts import Fact
from classroom.skills.models import (
    Answer,
    Backlog,
    Entry,
    Evidence,
    FactDifficulty,
    FactTally,
    Opportunity,
    Rating,
    RatingLock,
    SkillDay,
    Snapshot,
    Void,
)
from classroom.skills.models.summaries import around
from classroom.skills.selectors.voids import voids_in_force
from classroom.skills.services.books import Books, upsert

# On SQLite every move waits while a batch is written, so a batch stays short.
BATCH = 100


@contextmanager
def sole_writer() -> Iterator[None]:
    """A transaction during which no other process writes summaries."""
    with transaction.atomic():
        RatingLock.objects.select_for_update().get_or_create(pk=1)
        yield


def rate_backlog() -> None:
    """Rate all the evidence that is waiting."""
    while Backlog.objects.exists():
        with sole_writer():
            waiting = Backlog.objects.select_related("evidence").order_by("pk")[:BATCH]
            batch = [row.evidence for row in waiting]
            _rate(batch)
            Backlog.objects.filter(pk__in=[evidence.pk for evidence in batch]).delete()


def rebuild_student(student_id: int) -> None:
    """Write one child's summaries again, from the evidence that is not void."""
    with sole_writer():
        withdraw_testimony(student_id)
        for summary in (Rating, Snapshot, SkillDay, Answer, Opportunity):
            summary.objects.filter(student=student_id).delete()
        books, voids = Books(), voids_in_force([student_id])
        entries = Entry.objects.filter(evidence__student=student_id).select_related("evidence")
        for entry in entries.order_by("pk").iterator():
            if not _is_void(entry.evidence, voids):
                books.review(entry.evidence)
                for credit, then in zip(entry.evidence.credits, entry.difficulties, strict=True):
                    books.answer(entry.evidence, credit, Difficulty(*then))
        books.save()
        _add_testimony({tally.fact: tally.testimony for tally in books.tallies.values()})


def rebuild_all() -> int:
    """Write every summary again, a child at a time so that play goes on. Returns how many."""
    rate_backlog()
    students = list(Student.objects.order_by("pk").values_list("pk", flat=True))
    for student_id in students:
        rebuild_student(student_id)
    with sole_writer():
        FactDifficulty.objects.all().delete()
        sums = FactTally.objects.values_list("skill", "a", "b").annotate(
            Sum("precision"), Sum("pull")
        )
        FactDifficulty.objects.bulk_create(
            FactDifficulty(skill=skill, a=a, b=b, precision=precision, pull=pull)
            for skill, a, b, precision, pull in sums
        )
    return len(students)


def withdraw_testimony(student_id: int) -> None:
    """Take one child's share out of the facts' difficulties."""
    with sole_writer():
        tallies = FactTally.objects.filter(student=student_id)
        _add_testimony({tally.fact: tally.testimony.negated() for tally in tallies})
        tallies.delete()


def _rate(batch: list[Evidence]) -> None:
    books, entries = Books(), []
    books.load(batch)
    voids = voids_in_force({evidence.student_id for evidence in batch})
    facts = _difficulties(credit.fact for evidence in batch for credit in evidence.credits)
    for evidence in batch:
        given = evidence.credits
        believed = [difficulty_of(credit.fact, facts[credit.fact].testimony) for credit in given]
        entries.append(Entry(evidence=evidence, difficulties=believed))
        if not _is_void(evidence, voids):
            books.review(evidence)
            for credit, difficulty in zip(given, believed, strict=True):
                facts[credit.fact].hear(books.answer(evidence, credit, difficulty))
    Entry.objects.bulk_create(entries)
    books.save()
    _save_difficulties(facts.values())


def _is_void(evidence: Evidence, voids: list[Void]) -> bool:
    return any(void.student_id == evidence.student_id and void.covers(evidence) for void in voids)


def _add_testimony(testimony: Mapping[Fact, Testimony]) -> None:
    facts = _difficulties(testimony)
    for fact, row in facts.items():
        row.hear(testimony[fact])
    _save_difficulties(facts.values())


def _difficulties(facts: Iterable[Fact]) -> dict[Fact, FactDifficulty]:
    wanted = set(facts)
    stored = {row.fact: row for row in FactDifficulty.objects.filter(around(wanted))}
    return {fact: stored.get(fact) or FactDifficulty(**fact._asdict()) for fact in wanted}


def _save_difficulties(rows: Collection[FactDifficulty]) -> None:
    upsert(FactDifficulty, rows, ["skill", "a", "b"], ["precision", "pull"])
