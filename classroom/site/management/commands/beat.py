from typing import Any

from django.core.management.base import BaseCommand

from classroom.site import startup, workers


class Command(BaseCommand):
    help = "Sends the periodic jobs to the workers. Start one."

    def handle(self, **options: Any) -> None:
        startup.require_redis("beat")
        startup.prepare()
        thread = workers.start_beat()
        print("Beat is running", flush=True)
        workers.wait_for([thread])
