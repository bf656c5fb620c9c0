from typing import Any

from django.core.management.commands import migrate

from classroom.site import startup


class Command(migrate.Command):
    """Django's command, but the embedded mode backs up first."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        startup.make_data_folder()
        if not (options["plan"] or options["check_unapplied"]):
            with startup.explained_failures():
                startup.back_up_before_upgrade()
        return super().execute(*args, **options)
