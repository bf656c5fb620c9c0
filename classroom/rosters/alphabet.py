"""Orders names as a class list does, with Álvaro beside Alba and not after Zoe."""

import unicodedata
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.models import Func
from django.dispatch import receiver

# Letters in their own right, which come after every word of the letter that they look like.
OWN_LETTERS = str.maketrans({"ñ": "n\uffff", "й": "и\uffff"})


def sort_key(name: str) -> str:
    decomposed = unicodedata.normalize("NFKD", name.casefold().translate(OWN_LETTERS))
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


class Alphabetical(Func):
    """PostgreSQL has its database's collation for this. SQLite only compares bytes."""

    arity = 1
    template = "%(expressions)s"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="sort_key(%(expressions)s)", **context)


@receiver(connection_created)
def _teach_sqlite(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function("sort_key", 1, sort_key, deterministic=True)
