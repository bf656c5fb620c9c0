from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandParser

from classroom.common import address
from classroom.site import webserver, workers


class Command(BaseCommand):
    help = "Sets up or upgrades the database, then serves Sumtiles."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        settings.DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
        listener = webserver.listen(host, port)
        address.record_listener(host, listener.getsockname()[1])
        call_command("migrate", verbosity=0)

        def ready() -> None:
            workers.start_workers()
            workers.start_beat()
            print(address.public_base(), flush=True)

        webserver.WebServer(ready).run([listener])
