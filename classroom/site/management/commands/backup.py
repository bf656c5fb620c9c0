from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from classroom.site import health, startup
from classroom.site.backups import archive


class Command(BaseCommand):
    help = "Saves everything, the secret key included, to one file. The server may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if file.is_dir():
            raise CommandError(f"{file} is a folder. Name a file, such as {file / 'school.zip'}")
        if file.is_file() and file.stat().st_size and not archive.is_backup(file):
            raise CommandError(f"{file} exists and is not a backup. Choose another name.")
        startup.make_data_folder()
        with startup.explained_failures():
            startup.check_secret_key()
            archive.write(file)
            health.record(health.BACKUP)
        self.stdout.write(f"Saved {file}. It holds children's data and the secret key: guard it.")
