"""The projector's link, which stands in for a session."""

from base64 import b32encode

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare, salted_hmac

from classroom.assignments.models import ProjectorLink
from classroom.rosters.models import Classroom, Teaching, User

SECRET_BYTES = 10  # 16 characters: few enough to type on the projector's computer


def token_of(link: ProjectorLink) -> str:
    digest = salted_hmac("projector", link.salt, algorithm="sha256").digest()
    return f"{link.pk}-{b32encode(digest[:SECRET_BYTES]).decode().lower()}"


def own_link(teacher: User, classroom: Classroom) -> ProjectorLink | None:
    links = ProjectorLink.objects.filter(teaching__classroom=classroom, teaching__teacher=teacher)
    return links.first()


def teaching_behind(token: str) -> Teaching:
    number = token.partition("-")[0]
    if not (number.isascii() and number.isdigit() and len(number) < 18):
        raise Http404
    links = ProjectorLink.objects.filter(
        teaching__teacher__is_active=True, teaching__classroom__archived_at=None
    )
    links = links.select_related("teaching__classroom", "teaching__teacher")
    link = get_object_or_404(links, pk=number)
    if not constant_time_compare(token.lower(), token_of(link)):
        raise Http404
    return link.teaching
