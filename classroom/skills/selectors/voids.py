from collections.abc import Collection

from classroom.skills.models import Void


def voids_in_force(student_ids: Collection[int]) -> list[Void]:
    """The matches and days of these children that do not count."""
    voids = Void.objects.filter(student__in=student_ids).order_by("pk")
    latest = {(void.student_id, void.source, void.day): void for void in voids}
    return [void for void in latest.values() if void.in_force]
