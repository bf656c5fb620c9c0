"""Children's icons, for any app's pages."""

from django import template
from django.utils.html import format_html

from classroom.rosters import selectors
from classroom.rosters.models import Enrolment, User
from classroom.rosters.pictures import picture_url

register = template.Library()


@register.simple_tag
def child_icon(child: Enrolment | str, size: int = 32) -> str:
    """The icon of an enrolment, or of its key. It is decorative: put the name beside it."""
    url = picture_url(child) if isinstance(child, str) else child.icon_url
    return format_html(
        '<img class="child-icon" src="{0}" alt="" width="{1}" height="{1}">', url, size
    )


@register.simple_tag
def current_enrolment(user: User) -> Enrolment | None:
    return selectors.current_enrolment(user)
