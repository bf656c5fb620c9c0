"""A lesson of 20 minutes in one step: a warm-up round, a game in pairs, and closing puzzles."""

from django.db import transaction
from django.utils import timezone

from classroom.assignments import pacing
from classroom.assignments.ages import age_band
from classroom.assignments.kinds.rounds.form import MINUTES_A_ROUND
from classroom.assignments.kinds.rounds.terms import NAME as ROUNDS
from classroom.assignments.kinds.rounds.terms import Terms
from classroom.assignments.models import Assignment
from classroom.assignments.selectors.lesson import LESSON, called_tables, has_been_played
from classroom.assignments.selectors.ready_lesson import PART, open_games, parts_in
from classroom.assignments.services.work import close_assignment, create_assignment
from classroom.rosters.models import Classroom, User
from classroom.rosters.selectors import running_class
from puzzles.kinds.crossword.kind import GapCrossword
from puzzles.labels import kind_choices
from puzzles.services.sets import SetChoices

CLOSING_PUZZLES = 2
# With the time that the class takes to settle.
GAME_MINUTES = (
    pacing.LESSON_MINUTES - MINUTES_A_ROUND - CLOSING_PUZZLES * pacing.PUZZLE_SECONDS // 60
)


@transaction.atomic
def start_lesson(teacher: User, class_id: int) -> Assignment:
    """Gives its game, at the class's level. Until that has been played, no other is made."""
    classroom = running_class(teacher, class_id)
    Classroom.objects.select_for_update(no_key=True).get(pk=class_id)
    now = timezone.now()
    for recent in open_games(classroom).filter(opens_at__gte=now - LESSON):
        if not has_been_played(recent):
            return recent

    # Games that were left for the children to finish stay open.
    over = open_games(classroom).exclude(pk__in=called_tables().values("assignment"))
    for earlier in (*over, *parts_in(class_id).filter(closed_at=None)):
        close_assignment(teacher, earlier.pk)
    band = age_band(classroom.game, classroom.preset)
    has_crosswords = GapCrossword.name in dict(kind_choices(band.game, band.preset))
    puzzle_kind = GapCrossword.name if has_crosswords else SetChoices.puzzle_kind
    puzzles = SetChoices(
        band.game, band.preset, CLOSING_PUZZLES, adapted=True, puzzle_kind=puzzle_kind
    )
    game = Assignment(
        classroom=classroom,
        opens_at=now,
        game=band.game,
        preset=band.preset,
        options=dict(band.options),
        faint_numbers=band.faint_numbers,
        allows_hints=classroom.allows_hints,
        minutes=GAME_MINUTES,
    )
    closing = Assignment(classroom=classroom, opens_at=now, settings={PART: True})
    warm_up = Assignment(classroom=classroom, opens_at=now, kind=ROUNDS)
    # Lists show the newest first, so the last part is made first.
    create_assignment(teacher, closing, puzzles=puzzles)
    create_assignment(teacher, game)
    create_assignment(teacher, warm_up, settings=Terms(is_lesson_part=True).to_json())
    return game
