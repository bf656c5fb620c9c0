"""The few queries that run for every move, as SQL that is built and planned once.

The ORM builds each query anew and PostgreSQL then plans it anew, which together cost several times
as much as running it. Models still say what the columns are and how their values are stored.
Nothing here sends Django's model signals.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)


class Columns(Generic[Row]):
    """A model's columns under an alias: their SQL as text, and the way back to an instance."""

    def __init__(self, model: type[Row], alias: str, *only: str) -> None:
        self.model, self.alias = model, alias
        self.fields = _fields(model, only) if only else model._meta.concrete_fields

    def __str__(self) -> str:
        return ", ".join(f'{self.alias}."{field.column}"' for field in self.fields)

    def values(self, stored: Iterator[Any]) -> list[Any]:
        """Takes these columns off the front of a row."""
        database = connections[DEFAULT_DB_ALIAS]
        values = [next(stored) for _ in self.fields]
        for place, column, convert in self._converters:
            values[place] = convert(values[place], column, database)
        return values

    def read(self, stored: Iterator[Any]) -> Row:
        names = [field.attname for field in self.fields]
        return self.model.from_db(DEFAULT_DB_ALIAS, names, self.values(stored))

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        database = connections[DEFAULT_DB_ALIAS]
        return [
            (place, column, convert)
            for place, column in enumerate(field.cached_col for field in self.fields)
            for convert in database.ops.get_db_converters(column)
            + column.get_db_converters(database)
        ]


def places(count: int) -> str:
    return ", ".join(["%s"] * count)


def select(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
    adapt = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value
    with _cursor() as cursor:
        cursor.execute(sql, [adapt(it) if isinstance(it, datetime) else it for it in parameters])
        return list(cursor.fetchall())


def insert(row: Model, *, unless_same: str = "") -> bool:
    """Stores a new row. False if another has the same value in the unique field `unless_same`."""
    meta, database = row._meta, connections[DEFAULT_DB_ALIAS]
    returns_id = database.features.can_return_columns_from_insert
    sql, fields = _insert_sql(type(row))
    if unless_same:
        sql += f' ON CONFLICT ("{unless_same}") DO NOTHING'
    if returns_id:
        sql += f' RETURNING "{meta.pk.column}"'
    with _cursor() as cursor:
        cursor.execute(sql, *_stored([row], fields))
        if returns_id:
            (pk,) = next(iter(cursor.fetchall()), (None,))
        else:
            pk = (cursor.lastrowid if meta.auto_field else row.pk) if cursor.rowcount else None
    if pk is not None:
        row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS
    return pk is not None


def insert_many(rows: Collection[Model], *, replacing: Sequence[str] = ()) -> None:
    """Stores rows of one model, in order. Each overwrites any with the same `replacing` fields.

    The instances do not learn their ids.
    """
    if rows:
        sql, fields = _insert_sql(type(next(iter(rows))))
        if replacing:
            unique = ", ".join(f'"{name}"' for name in replacing)
            others = (field.column for field in fields if field.column not in replacing)
            changes = ", ".join(f'"{name}" = excluded."{name}"' for name in others)
            sql += f" ON CONFLICT ({unique}) DO UPDATE SET {changes}"
        with _cursor() as cursor:
            cursor.executemany(sql, _stored(rows, fields))


def update(row: Model, *names: str) -> None:
    sql, fields = _update_sql(type(row), names)
    with _cursor() as cursor:
        cursor.execute(sql, *_stored([row], fields))


@contextmanager
def _cursor() -> Iterator[CursorWrapper]:
    database: Any = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            # Django's own writes the values into the text, so nothing can be prepared. Its
            # setting for that is for all queries, and would limit each to 65,535 values.
            cursor.cursor.close()
            cursor.cursor = database.Database.Cursor(database.connection)
        yield cursor


@cache
def _insert_sql(model: type[Model]) -> tuple[str, Sequence["Field[Any, Any]"]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({places(len(fields))})', fields


@cache
def _update_sql(
    model: type[Model], names: tuple[str, ...]
) -> tuple[str, Sequence["Field[Any, Any]"]]:
    meta, fields = model._meta, _fields(model, names)
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'
    return sql, [*fields, meta.pk]


def _fields(model: type[Model], names: Sequence[str]) -> list["Field[Any, Any]"]:
    by_name = {field.name: field for field in model._meta.concrete_fields}
    return [by_name[name] for name in dict.fromkeys(names)]


def _stored(rows: Collection[Model], fields: Sequence["Field[Any, Any]"]) -> list[list[Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    return [
        [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
        for row in rows
    ]
