"""A teacher's link for the projector."""

import secrets

from django.shortcuts import get_object_or_404

from classroom.assignments.models import ProjectorLink
from classroom.rosters.models import Teaching, User
from classroom.rosters.selectors import running_class


def make_link(teacher: User, class_id: int) -> ProjectorLink:
    """The link that the teacher already has, if there is one."""
    classroom = running_class(teacher, class_id)
    teaching = get_object_or_404(Teaching, classroom=classroom, teacher=teacher)
    salt = secrets.token_hex(16)
    return ProjectorLink.objects.get_or_create(teaching=teaching, defaults={"salt": salt})[0]


def revoke_links(teacher: User, class_id: int) -> None:
    """Every teacher's link to this class."""
    ProjectorLink.objects.filter(teaching__classroom=running_class(teacher, class_id)).delete()
