from django import template

from classroom.privacy import selectors
from classroom.rosters.models import User

register = template.Library()


@register.filter
def has_purge_warnings(user: object) -> bool:
    return isinstance(user, User) and selectors.open_notices(user).exists()
