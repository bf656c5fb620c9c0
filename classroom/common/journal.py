"""SQLite's write-ahead journal, which holds the newest changes and old copies of changed pages."""

from django.db import connection

# Every writer waits for as long as this does, and a backup may go on reading for minutes.
PATIENCE_MILLISECONDS = 200


def empty() -> None:
    """Moves the journal into the database file, unless a long read or write is in the way."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={PATIENCE_MILLISECONDS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")  # the bulk of it, holding up nobody
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")
