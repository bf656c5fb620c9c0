"""Replaces the database with a backup's, all or nothing."""

import json
import zipfile
import zlib
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.color import no_style
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from classroom.site import secret
from classroom.site.backups import archive, rotation
from classroom.site.backups.archive import BackupError

BATCH = 2000


def restore(path: Path) -> Path | None:
    """Returns where the replaced data was saved, if there was any."""
    manifest, key = _read_manifest(path)
    if settings.GIVEN_SECRET_KEY not in ("", key):
        raise BackupError(
            "SUMTILES_SECRET_KEY differs from the backup's key, so no printed card would work."
            f" Unset it, or set it to the text of the file {archive.SECRET_KEY} in the backup."
        )
    saved = _save_what_is_there()
    migrations = [(app, name) for app, name in manifest["migrations"]]
    # SQLite changes its schema inside a transaction only with its key checks off.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables()
        MigrationExecutor(connection).migrate(_latest_of_each_app(migrations))
        _load(path, manifest, archive.models_after(migrations))
        connection.check_constraints()
    secret.store(settings.DATA, key)
    settings.SECRET_KEY = key  # for the upgrade that may follow, and the backup before it
    return saved


def _read_manifest(path: Path) -> tuple[dict[str, Any], str]:
    try:
        with zipfile.ZipFile(path) as backup:
            manifest = json.loads(backup.read(archive.MANIFEST))
            key = backup.read(archive.SECRET_KEY).decode()
            damaged = backup.testzip()
        known = MigrationLoader(None).graph.nodes
        newer = manifest["format"] > archive.FORMAT or any(
            tuple(migration) not in known for migration in manifest["migrations"]
        )
    except OSError as error:
        raise BackupError(f"Cannot read {path}: {error.strerror}.") from error
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
        raise BackupError(f"{path} is not a Sumtiles backup, or is damaged.") from error
    if damaged:
        raise BackupError(f"{path} is damaged: {damaged} cannot be read.")
    if newer:
        raise BackupError(f"{path} was made by a newer Sumtiles. Upgrade this one first.")
    return manifest, key


def _save_what_is_there() -> Path | None:
    try:
        if not MigrationLoader(connection).applied_migrations:
            return None
        saved = rotation.next_path("before-restore")
        archive.write(saved)
    except DatabaseError as error:
        # SQLite reports a damaged file as a plain DatabaseError.
        if connection.vendor != "sqlite" or isinstance(error, OperationalError):
            raise
        return _set_damaged_file_aside()
    return saved


def _set_damaged_file_aside() -> Path:
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    saved = rotation.next_path("damaged")
    names = [database.name + ending for ending in ("", "-wal", "-shm", "-journal")]
    files = [file for file in map(database.with_name, names) if file.exists()]
    with archive.new_zip(saved) as parts:
        for file in files:
            parts.write(file, file.name)
    for file in files:
        file.unlink()
    return saved


def _latest_of_each_app(migrations: list[archive.Migration]) -> list[archive.Migration]:
    return list(dict(sorted(migrations)).items())


def _drop_tables() -> None:
    """Drops Sumtiles' own tables, and leaves any others in the database alone."""
    applied = MigrationLoader(connection).applied_migrations
    tables = [model._meta.db_table for model in archive.models_after(applied)] if applied else []
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in [*tables, "django_migrations"]:
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)}{cascade}")


def _load(path: Path, manifest: dict[str, Any], models: list[type[Model]]) -> None:
    with zipfile.ZipFile(path) as backup, connection.cursor() as cursor:
        for model in models:
            table = manifest["tables"][archive.table_file(model)]
            if _load_table(backup, model, table["columns"]) != table["rows"]:
                raise BackupError(f"{path} is damaged: {model._meta.db_table} has lost rows.")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _load_table(backup: zipfile.ZipFile, model: type[Model], columns: list[str]) -> int:
    # Plain INSERTs, because the ORM would stamp today's time on `auto_now` fields.
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields = [by_name[column] for column in columns]
    quote = connection.ops.quote_name
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)}"
        f" ({', '.join(quote(str(field.column)) for field in fields)})"
        f" VALUES ({', '.join(['%s'] * len(fields))})"
    )
    count = 0
    with backup.open(archive.table_file(model)) as file, connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {quote(model._meta.db_table)}")  # rows a migration added
        database = cursor.db
        while lines := list(islice(file, BATCH)):
            rows = [
                [
                    field.get_db_prep_save(field.to_python(value), database)
                    for field, value in zip(fields, json.loads(line), strict=True)
                ]
                for line in lines
            ]
            cursor.executemany(insert, rows)
            count += len(rows)
    return count
