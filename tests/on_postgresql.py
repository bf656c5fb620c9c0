"""Which tests are repeated on PostgreSQL, besides those marked `postgresql` one by one."""

# Under tests/. Only their tests that use the database are repeated.
FILES = {
    # Every page's queries and forms, and one whole path from a move to a report.
    "access/test_long_numbers.py",
    "reports/test_whole_chain.py",
    # Prepared statements, upserts and row locks.
    "assignments/test_seating.py",
    "assignments/test_work.py",
    "common/test_statements.py",
    "matches/test_leavers.py",
    "matches/test_moves.py",
    "matches/test_timers.py",
    "privacy/test_erasure.py",
    "privacy/test_retention.py",
    "puzzles/test_daily.py",
    "puzzles/test_sets.py",
    "puzzles/test_stocking.py",
    "rosters/test_classes.py",
    "skills/test_rating.py",
    "skills/test_recording.py",
    # Aggregates, dates and ordering.
    "assignments/test_live.py",
    "reports/test_dashboards.py",
    "skills/test_selectors.py",
}


def is_repeated(item):
    """A test that commits does so to race, to lock or to be seen by another connection."""
    mark = item.get_closest_marker("django_db")
    if "transactional_db" in item.fixturenames or (mark and mark.kwargs.get("transaction")):
        return True
    is_listed = item.nodeid.partition("::")[0].removeprefix("tests/") in FILES
    return is_listed and bool(mark or "db" in item.fixturenames)
