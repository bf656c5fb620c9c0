from typing import Any

from django.dispatch import receiver

from classroom.common.jobs import enqueue
from classroom.rosters import signals as rosters
from classroom.rosters.models import Classroom, Enrolment
from games.matches import signals, tasks
from games.matches.models import Match
from games.matches.services import seating


@receiver(signals.bot_awaited)
def ask_bot(match: Match, **_: Any) -> None:
    enqueue(tasks.move_bot, match.pk)


@receiver(signals.match_ended)
def ask_for_review(match: Match, **_: Any) -> None:
    enqueue(tasks.review_match, match.pk)


@receiver(rosters.class_saved)
def refresh_matches(classroom: Classroom, **_: Any) -> None:
    seating.refresh_class(classroom)


@receiver(rosters.class_archived)
def end_matches(classroom: Classroom, **_: Any) -> None:
    seating.close_class(classroom)


@receiver(rosters.student_left)
def free_seats(enrolment: Enrolment, **_: Any) -> None:
    matches = Match.objects.filter(
        classroom=enrolment.classroom_id, seats__student=enrolment.student_id
    )
    seating.fill_empty_seats(matches, leaving=enrolment.student_id)
