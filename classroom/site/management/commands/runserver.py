from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import runserver


class Command(runserver.Command):
    help = "Not used: Django's development server has no sockets and no workers."

    def execute(self, *args: Any, **options: Any) -> None:
        raise CommandError("Run `sumtiles serve`, which also has the sockets and the workers.")
