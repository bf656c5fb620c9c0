import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from classroom.common.address import public_base
from classroom.rosters.errors import RefusedError
from classroom.site import greeting, startup
from classroom.site.demo import school


class Command(BaseCommand):
    help = "Adds two invented classes with a played history, and prints links that sign in."

    def add_arguments(self, parser: CommandParser) -> None:
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument("--json", action="store_true", dest="as_json", help="print JSON")
        choice.add_argument("--remove", action="store_true", help="erase the demo")

    def handle(self, *, as_json: bool, remove: bool, **options: Any) -> None:
        startup.prepare()
        if remove:
            school.remove()
            self.stdout.write("The demo is removed.")
            return
        try:
            school.create()
        except RefusedError as error:
            raise CommandError(str(error)) from error
        if as_json:
            self.stdout.write(json.dumps({"classes": school.links()}))
        else:
            self.stdout.write(greeting.demo_links(public_base()))
