"""How strong a bot, or a hint, should be for a child."""

from collections.abc import Sequence

from django.db.models import F

from games.engine import adaptive
from games.matches.models import Seat

REMEMBERED_GAMES = 30


def level_for(game: str, student_ids: Sequence[int]) -> int:
    """At a shared table it suits the weakest child, whom a strong bot would put off."""
    histories = [_results(game, student_id) for student_id in student_ids] or [[]]
    return min(adaptive.next_level(game, results) for results in histories)


def _results(game: str, student_id: int) -> list[tuple[int, float]]:
    """The level of each bot that the child has met, oldest first, with 1, ½ or 0 for the child."""
    met = (
        Seat.objects.filter(
            student=None,
            bot_level__isnull=False,
            match__game=game,
            match__ended_at__isnull=False,
            match__voided_at=None,
            match__seats__student=student_id,
            match__seats__bot_level=None,
        )
        # A game that was called off before it began says nothing.
        .filter(match__log_length__gt=2)
        .annotate(child_rank=F("match__seats__rank"))
        .order_by("-match__ended_at", "-pk")
        .values_list("bot_level", "rank", "child_rank")[:REMEMBERED_GAMES]
    )
    return [
        (level, 0.5 if child == bot else float(child < bot))
        for level, bot, child in reversed(met)
        if level and bot
    ]
