from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management.base import CommandError


class Command(createsuperuser.Command):
    help = "Not used: the set-up link that `sumtiles serve` prints creates the administrator."

    def execute(self, *args: Any, **options: Any) -> None:
        raise CommandError(
            "Run `sumtiles serve` and open the set-up link that it prints. If there is an"
            " administrator already, `sumtiles reset_password EMAIL` lets them back in."
        )
