from typing import Any

from django.dispatch import receiver

from classroom.rosters.models import Classroom
from classroom.rosters.signals import class_saved
from puzzles.services.offering import follow_class_rules


@receiver(class_saved)
def plan_daily_puzzles(classroom: Classroom, **_: Any) -> None:
    follow_class_rules(classroom)
