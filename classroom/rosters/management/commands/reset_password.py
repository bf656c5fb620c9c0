from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from classroom.common.address import public_base
from classroom.rosters import credentials, selectors


class Command(BaseCommand):
    help = "Prints a single-use link at which a teacher chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")

    def handle(self, *, email: str, **options: Any) -> None:
        teacher = selectors.teacher_by_email(email)
        if teacher is None:
            raise CommandError(f"No teacher has the email {email}.")
        self.stdout.write(public_base() + credentials.password_reset_path(teacher))
