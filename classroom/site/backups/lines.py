"""A table's rows as lines of JSON. A year is millions of rows, so they are encoded in batches."""

import base64
import json
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.db import connection, models
from django.db.models import BooleanField, DateField, DateTimeField, Field, JSONField, Model
from django.utils.duration import duration_iso_string

ROWS_A_BATCH = 2000


def fields_of(model: type[Model]) -> list["Field[Any, Any]"]:
    """The model's own fields, in the order of a line's values."""
    return sorted(model._meta.local_concrete_fields, key=_sqlite_encodes, reverse=True)


def batches_of(model: type[Model]) -> Iterator[list[str]]:
    plain = list(filter(_sqlite_encodes, fields_of(model)))
    others = fields_of(model)[len(plain) :]
    opening = f"trim(json_array({', '.join(map(_selected, plain))}), '[]')" if plain else "NULL"
    quote = connection.ops.quote_name
    with connection.chunked_cursor() as cursor:
        cursor.execute(
            f"SELECT {', '.join([opening, *map(_selected, others)])}"
            f" FROM {quote(model._meta.db_table)} ORDER BY {quote(str(model._meta.pk.column))}"
        )
        while rows := cursor.fetchmany(ROWS_A_BATCH):
            openings, *stored = zip(*rows, strict=True)
            columns = [*([openings] if plain else []), *map(_encoded, others, stored)]
            yield [f"[{line}]\n" for line in map(",".join, zip(*columns, strict=True))]


def _sqlite_encodes(field: "Field[Any, Any]") -> bool:
    """It is quicker at this than Python, but it would round a float."""
    kind = field.target_field if isinstance(field, models.ForeignKey) else field
    plain = models.IntegerField, models.CharField, models.TextField, DateField
    return connection.vendor == "sqlite" and isinstance(kind, plain)


def _selected(field: "Field[Any, Any]") -> str:
    """What is stored as text is not parsed only to be written out again."""
    column = connection.ops.quote_name(str(field.column))
    if connection.vendor == "sqlite" and isinstance(field, DateTimeField):
        return f"{column} || '+00:00'"
    return f"CAST({column} AS TEXT)" if isinstance(field, JSONField) else column


def _encoded(field: "Field[Any, Any]", values: Sequence[Any]) -> list[str]:
    if isinstance(field, JSONField):
        return [text or "null" for text in values]
    if isinstance(field, BooleanField):
        return ["null" if value is None else "true" if value else "false" for value in values]
    column = field.cached_col
    for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection):
        values = [convert(value, column, connection) for value in values]
    # JSON writes a line break inside a string as \n, so this one only ever lies between values.
    return json.dumps(values, default=_as_text, separators=("\n", ":"))[1:-1].split("\n")


def _as_text(value: object) -> str:
    """The text that the value's field reads back with `to_python`."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_iso_string(value) if isinstance(value, timedelta) else str(value)
