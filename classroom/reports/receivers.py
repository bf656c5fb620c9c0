from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from classroom.reports.services import drawing
from classroom.rosters.models import Student


@receiver(pre_delete, sender=Student)
def delete_files_of_erased_student(instance: Student, **kwargs: Any) -> None:
    drawing.delete_holding(instance.pk)
