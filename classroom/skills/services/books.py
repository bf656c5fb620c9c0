"""The summaries of some children, held in memory while evidence is applied to them."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import TypeVar

from django.db.models import Model

from classroom.skills.crediting.credit import Credit
from classroom.skills.model.difficulty import Difficulty, Testimony
from classroom.skills.model.facts import OPERATIONS, Fact, Observation, Skill
from classroom.skills.model.learner import Learner
from classroom.skills.model.profile import Profile
from classroom.skills.models import (
    Answer,
    Evidence,
    FactTally,
    Opportunity,
    Rating,
    SkillDay,
    Snapshot,
)
from classroom.skills.models.summaries import around

Row = TypeVar("Row", bound=Model)


class Books:
    """They start blank, as for a rebuild; `load` brings them up to what is stored."""

    def __init__(self) -> None:
        self.learners: dict[int, Learner] = {}
        self.days: dict[tuple[int, str, date], SkillDay] = {}
        self.tallies: dict[tuple[int, Fact], FactTally] = {}
        self.snapshots: list[Snapshot] = []
        self.answers: list[Answer] = []
        self.opportunities: list[Opportunity] = []

    def load(self, batch: Sequence[Evidence]) -> None:
        """Fetch the stored rows that this evidence will change."""
        students = {evidence.student_id for evidence in batch}
        tallied = {(e.student_id, credit.fact) for e in batch for credit in e.credits}
        answering = {student for student, _ in tallied}
        for rating in Rating.objects.filter(student__in=answering):
            self.learners[rating.pk] = Learner.from_json(rating.learner)
        for row in SkillDay.objects.filter(
            student__in=students, skill__in=list(Skill), day__in={e.day for e in batch}
        ):
            self.days[row.student_id, row.skill, row.day] = row
        nearby = FactTally.objects.filter(around(f for _, f in tallied), student__in=answering)
        for tally in nearby:
            if (tally.student_id, tally.fact) in tallied:
                self.tallies[tally.student_id, tally.fact] = tally

    def answer(self, evidence: Evidence, credit: Credit, difficulty: Difficulty) -> Testimony:
        """Apply one credit, and return what it says about its fact."""
        student, fact = evidence.student_id, credit.fact
        learner = self._learner_on(student, evidence.day)
        testimony = learner.learn(Observation(fact, credit.right, credit.weight), difficulty)
        if (student, fact) not in self.tallies:
            self.tallies[student, fact] = FactTally(student_id=student, **fact._asdict())
        tally = self.tallies[student, fact]
        tally.hear(testimony)
        if credit.counted:
            for counts in (tally, self._day(evidence, fact.skill)):
                counts.tried += 1
                counts.right += credit.right
            tally.missed_on = None if credit.right else evidence.day
            self.answers.append(
                Answer(
                    student_id=student,
                    evidence_id=evidence.pk,
                    day=evidence.day,
                    right=credit.right,
                    misconception=evidence.misconception,
                    **fact._asdict(),
                )
            )
        return testimony

    def review(self, evidence: Evidence) -> None:
        """Count the operations that a turn offered and used."""
        for sign in evidence.offered:
            counts, used = self._day(evidence, OPERATIONS[sign]), sign in evidence.used
            counts.offered += 1
            counts.used += used
            self.opportunities.append(
                Opportunity(
                    student_id=evidence.student_id,
                    evidence_id=evidence.pk,
                    day=evidence.day,
                    skill=counts.skill,
                    used=used,
                )
            )

    def save(self) -> None:
        for student in self.learners:
            self._close_day(student)
        ratings = [Rating(student_id=pk, learner=it.to_json()) for pk, it in self.learners.items()]
        upsert(Rating, ratings, ["student"], ["learner"])
        upsert(Snapshot, self.snapshots, ["student", "day"], ["profile"])
        counts = ["tried", "right", "offered", "used"]
        upsert(SkillDay, self.days.values(), ["student", "skill", "day"], counts)
        history = ["tried", "right", "missed_on", "precision", "pull"]
        upsert(FactTally, self.tallies.values(), ["student", "skill", "a", "b"], history)
        Answer.objects.bulk_create(self.answers)
        Opportunity.objects.bulk_create(self.opportunities)

    def _learner_on(self, student: int, day: date) -> Learner:
        if student not in self.learners:
            self.learners[student] = Learner()
        learner = self.learners[student]
        if learner.day is not None and day.toordinal() > learner.day:
            self._close_day(student)
        learner.reach_day(day.toordinal())
        return learner

    def _close_day(self, student: int) -> None:
        learner = self.learners[student]
        if learner.day is not None:
            day, profile = date.fromordinal(learner.day), Profile.of(learner).to_json()
            self.snapshots.append(Snapshot(student_id=student, day=day, profile=profile))

    def _day(self, evidence: Evidence, skill: str) -> SkillDay:
        key = (evidence.student_id, skill, evidence.day)
        if key not in self.days:
            self.days[key] = SkillDay(student_id=evidence.student_id, skill=skill, day=evidence.day)
        return self.days[key]


def upsert(model: type[Row], rows: Collection[Row], unique: list[str], changed: list[str]) -> None:
    """Write new and changed rows in one statement, matching them by their unique fields."""
    for row in rows:
        if model._meta.pk.name not in unique:
            row.pk = None
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=unique, update_fields=changed
    )
