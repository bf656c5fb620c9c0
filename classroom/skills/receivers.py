from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from classroom.rosters.models import Student
from classroom.skills.services import rating


@receiver(pre_delete, sender=Student)
def forget_erased_student(instance: Student, **kwargs: Any) -> None:
    rating.withdraw_testimony(instance.pk)
