from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from classroom.common.jobs import Queue
from classroom.site import interpreter, startup, workers


class Command(BaseCommand):
    help = "Runs bots and background work from Redis. Start as many as you need."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--queue",
            action="append",
            choices=[queue.value for queue in Queue],
            help="work on this queue only; may be repeated (default: all)",
        )

    def handle(self, *, queue: list[str] | None, **options: Any) -> None:
        startup.require_redis("worker")
        startup.prepare()
        queues = [each for each in Queue if not queue or each in queue]
        threads = workers.start_workers(queues)
        interpreter.tune()
        print(f"Working on: {', '.join(queues)}", flush=True)
        workers.wait_for(threads)
