"""Teachers' accounts."""

from django.contrib.auth.hashers import make_password

from classroom.rosters.models import User


def create_teacher(
    *,
    name: str,
    email: str,
    password: str | None,
    is_administrator: bool = False,
    is_demo: bool = False,
) -> User:
    return User.objects.create(
        role=User.Role.TEACHER,
        name=name,
        email=email.lower(),
        password=make_password(password),
        is_administrator=is_administrator,
        is_demo=is_demo,
    )
