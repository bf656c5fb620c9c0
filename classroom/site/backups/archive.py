"""The backup file: a zip of a manifest, the secret key, and each table as lines of JSON.

Tables are described by the migrations that the database has, not by today's models. So a
backup can be taken just before an upgrade, and restored by any later release.
"""

import json
import zipfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone

from classroom.site import disk, private_files
from classroom.site.backups import lines

FORMAT = 1
MANIFEST = "manifest.json"
SECRET_KEY = "secret-key"

Migration = tuple[str, str]


class BackupError(Exception):
    """Says why a backup cannot be written or restored."""


class NoRoomError(BackupError):
    """A class of its own, since an error's cause does not travel between processes."""


def table_file(model: type[Model]) -> str:
    return f"tables/{model._meta.db_table}.jsonl"


def models_after(migrations: Iterable[Migration]) -> list[type[Model]]:
    state = MigrationLoader(None).project_state(list(migrations))
    return [m for m in state.apps.get_models(include_auto_created=True) if not m._meta.proxy]


def is_backup(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, MANIFEST).exists()


def write(path: Path) -> None:
    """Saves the database as it stands at one instant, while others go on writing to it."""
    with new_zip(path) as archive, _snapshot():
        _fill(archive)


@contextmanager
def new_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with (
            private_files.replacing(path) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            yield archive
    except OSError as error:
        if disk.is_full(error):
            raise NoRoomError(f"Cannot write {path}. {disk.ADVICE}") from error
        raise BackupError(f"Cannot write {path}: {error.strerror}.") from error


def _fill(archive: zipfile.ZipFile) -> None:
    loader = MigrationLoader(connection)
    migrations = sorted(loader.applied_migrations)
    if not migrations:
        raise BackupError("There is no Sumtiles database here yet. Check SUMTILES_DATA.")
    if set(migrations) - set(loader.graph.nodes):
        raise BackupError("The database was made by a newer Sumtiles. Upgrade this one first.")
    tables = {table_file(model): _write_table(archive, model) for model in models_after(migrations)}
    manifest = {
        "format": FORMAT,
        "made_at": timezone.now().isoformat(),
        "migrations": migrations,
        "tables": tables,
    }
    archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    archive.writestr(SECRET_KEY, str(settings.SECRET_KEY))


def _write_table(archive: zipfile.ZipFile, model: type[Model]) -> dict[str, Any]:
    columns = [field.attname for field in lines.fields_of(model)]
    count = 0
    with (
        archive.open(table_file(model), "w", force_zip64=True) as file,
        ThreadPoolExecutor(1) as zipper,
    ):
        # One batch is compressed while the next is read.
        written = zipper.submit(file.write, b"")
        for batch in lines.batches_of(model):
            written.result()
            written = zipper.submit(file.write, "".join(batch).encode())
            count += len(batch)
        written.result()
    return {"columns": columns, "rows": count}


@contextmanager
def _snapshot() -> Iterator[None]:
    if connection.in_atomic_block:  # a restore, which has the database to itself
        yield
        return
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
        return
    # Not atomic(): the site's transactions begin by taking SQLite's one write lock.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
