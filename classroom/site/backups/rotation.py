"""The automatic backups, kept in one folder.

They are numbered and rotated by count, never by date, so a wrong clock deletes none.
"""

import re
from pathlib import Path

import django
from django.apps import apps
from django.conf import settings
from django.db import connection
from django.utils import timezone

from classroom.site import private_files
from classroom.site.backups import archive

NAME = re.compile(r"sumtiles-(\d+)-\d{4}-\d\d-\d\d-[a-z-]+\.zip")


def kept() -> list[Path]:
    """Oldest first."""
    numbered = [
        (int(match[1]), path)
        for path in settings.BACKUP_FOLDER.glob("*.zip")
        if (match := NAME.fullmatch(path.name))
    ]
    return [path for _, path in sorted(numbered)]


def next_path(reason: str) -> Path:
    folder: Path = settings.BACKUP_FOLDER
    try:
        # No parents: they would be made on this disk if the backup drive were unplugged.
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise archive.BackupError(
            f"Cannot use {folder} for backups: {error.strerror}."
            " Plug in its drive, or change SUMTILES_BACKUP_FOLDER."
        ) from error
    earlier = kept()
    number = int(earlier[-1].name.split("-")[1]) + 1 if earlier else 1
    return folder / f"sumtiles-{number:05}-{timezone.now():%Y-%m-%d}-{reason}.zip"


def is_due() -> bool:
    today = f"{timezone.now():%Y-%m-%d}-daily.zip"
    return not any(path.name.endswith(today) for path in kept())


def back_up_daily() -> None:
    """Writes today's backup, then drops all that are older than the oldest daily one kept."""
    if not apps.ready:
        django.setup()  # this runs in a process of its own, away from the sockets
    # One that was cut short holds children's data too, and would never rotate out.
    for draft in settings.BACKUP_FOLDER.glob(private_files.DRAFT.format(name="sumtiles-*.zip")):
        draft.unlink()
    try:
        archive.write(next_path("daily"))
    finally:
        connection.close()
    backups = kept()
    daily = [path for path in backups if path.name.endswith("-daily.zip")]
    if len(daily) >= settings.BACKUP_DAYS:
        for outdated in backups[: backups.index(daily[-settings.BACKUP_DAYS])]:
            outdated.unlink()
