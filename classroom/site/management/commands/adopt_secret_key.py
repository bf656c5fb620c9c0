from typing import Any

from django.core.management.base import BaseCommand, CommandError

from classroom.rosters.models import Classroom
from classroom.rosters.services.classes import draw_code
from classroom.site import startup
from classroom.site.models import KeyCheck


class Command(BaseCommand):
    help = "Accepts a new secret key, after the old one was lost or leaked."

    def handle(self, **options: Any) -> None:
        startup.make_data_folder()
        with startup.explained_failures():
            if not startup.key_has_changed():
                raise CommandError(
                    "The secret key has not changed. First set a new SUMTILES_SECRET_KEY, or"
                    " delete the file secret-key in SUMTILES_DATA."
                )
            KeyCheck.objects.all().delete()
        startup.prepare()
        for classroom in Classroom.objects.all():
            draw_code(classroom)
        self.stdout.write("The key is accepted. Everyone is signed out; print new sign-in cards.")
