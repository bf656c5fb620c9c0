from classroom.skills.models.evidence import Entry, Evidence, Void
from classroom.skills.models.summaries import (
    Answer,
    Backlog,
    FactDifficulty,
    FactTally,
    Opportunity,
    Rating,
    RatingLock,
    SkillDay,
    Snapshot,
)

__all__ = [
    "Answer",
    "Backlog",
    "Entry",
    "Evidence",
    "FactDifficulty",
    "FactTally",
    "Opportunity",
    "Rating",
    "RatingLock",
    "SkillDay",
    "Snapshot",
    "Void",
]
