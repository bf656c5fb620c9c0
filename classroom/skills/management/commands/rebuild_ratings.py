from typing import Any

from django.core.management.base import BaseCommand

from classroom.skills.services import rating


class Command(BaseCommand):
    help = "Work every rating and summary out again from the evidence. Play can go on meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Students whose ratings were rebuilt: {rating.rebuild_all()}.")
