import json
import math
import sys
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.analyse import answer, read_lines


class Command(BaseCommand):
    help = "Judge moves or find the best one: a JSON object a line on standard input."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--seconds", type=float, default=10, help="the longest that one search may take"
        )

    def handle(self, *args: Any, seconds: float, **options: Any) -> None:
        if not 0 <= seconds < math.inf:
            raise CommandError("--seconds must be a number, 0 or more.")
        for line in read_lines(sys.stdin.buffer):
            # Escaped to ASCII, so that no console encoding can garble a sign.
            self.stdout.write(json.dumps(answer(line, seconds, time.monotonic)))
            self.stdout.flush()
