"""The adaptive opponent's level."""

from collections.abc import Iterable

from games.engine.opponents import top_level

WIN, SHARED, LOSS = 1.0, 0.5, 0.0


def next_level(game: str, results: Iterable[tuple[int, float]]) -> int:
    """From a student's games against bots, oldest first: (the bot's level, the student's outcome).

    One step up after a win and one down after a loss. Away from the lowest and highest level the
    steps must cancel, so wins and losses come out even whatever the gaps between the levels.
    Beating an easier bot, or losing to a harder one, says nothing new.
    """
    level = 1
    for played, outcome in results:
        if outcome == WIN and played >= level:
            level = min(level + 1, top_level(game))
        elif outcome == LOSS and played <= level:
            level = max(level - 1, 1)
    return level
