"""The link between logits and chances."""

import math


def chance(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


def damping(variance: float) -> float:
    """Return the factor by which doubt about a logit pulls its chance towards one half."""
    return 1 / math.sqrt(1 + math.pi * variance / 8)
