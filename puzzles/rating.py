"""Stars, and the Elo ratings by which children and puzzles are matched. Values are in logits."""

import math

MOST_STARS = 3
AIM = 0.75
"""The share of puzzles that a child should solve at the first try, with no hint."""


def stars_for(score: int, best: int) -> int:
    """For a legal move: two stars from two thirds of the best score."""
    if score >= best:
        return MOST_STARS
    return 2 if 3 * score >= 2 * best else 1


def chance(level: float, difficulty: float) -> float:
    return 1 / (1 + math.exp(difficulty - level))


def difficulty_for(level: float) -> float:
    return level - math.log(AIM / (1 - AIM))


def level_step(attempts: int) -> float:
    """Large at first, and never so small that it loses a child who improves."""
    return max(0.2, 1 / (1 + attempts / 5))


def difficulty_step(attempts: int) -> float:
    """A puzzle does not change, so its rating settles."""
    return max(0.02, 0.4 / (1 + attempts / 10))
