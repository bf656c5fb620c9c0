import pytest
from django.db import connection
from django.utils import timezone

from classroom.common import statements
from classroom.skills.models import Backlog, Evidence, FactTally

EVIDENCE = statements.Columns(Evidence, "e")


@pytest.fixture
def draft(cast):
    now = timezone.now()
    return lambda **changes: Evidence(
        **{
            "key": "one",
            "kind": Evidence.Kind.MOVE,
            "student": cast.ana,
            "at": now,
            "day": now.date(),
            "text": 'Боб\'s 100% "sum" %s',
            "hinted": True,
            "outcomes": [["addition", 2, 3, True, 0.5, None]],
            **changes,
        }
    )


def contents(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_rows_are_written_and_read_as_the_orm_would(draft):
    evidence = draft()
    assert statements.insert(evidence)
    sql = f'SELECT {EVIDENCE} FROM skills_evidence e WHERE "at" = %s'
    (stored,) = statements.select(sql, evidence.at)
    read = EVIDENCE.read(iter(stored))
    assert contents(read) == contents(Evidence.objects.get()) == contents(evidence)
    assert read.hinted is True
    assert (read._state.adding, evidence._state.adding) == (False, False)


def test_many_rows_are_added_or_replace_those_with_their_key(cast):
    def tally(code, tried):
        return FactTally(student=cast.ana, code=code, tried=tried)

    for rows in ([], [tally("a", 1), tally("b", 2)], [tally("b", 3), tally("c", 4)]):
        statements.insert_many(rows, replacing=["student_id", "code"])
    stored = FactTally.objects.order_by("pk").values_list("code", "tried")
    assert list(stored) == [("a", 1), ("b", 3), ("c", 4)]


def test_an_update_writes_only_the_named_fields_of_the_one_row(cast):
    cast.ana.given_name, cast.ana.turn_time_percent = "Anna", 150
    statements.update(cast.ana, "turn_time_percent")
    cast.ana.refresh_from_db()
    cast.ben.refresh_from_db()
    assert (cast.ana.given_name, cast.ana.turn_time_percent) == ("Ana", 150)
    assert cast.ben.turn_time_percent == 100


@pytest.mark.parametrize("has_returning", [True, False], ids=["today", "before SQLite 3.35"])
def test_a_second_row_with_the_same_key_is_left_out(draft, monkeypatch, has_returning):
    if not has_returning and connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has RETURNING")
    monkeypatch.setattr(connection.features, "can_return_columns_from_insert", has_returning)
    first, second = draft(), draft(text="again")
    assert statements.insert(first, unless_same="key")
    assert not statements.insert(second, unless_same="key")
    assert statements.insert(Backlog(evidence=first))
    assert (Evidence.objects.get().pk, Backlog.objects.get().pk) == (first.pk, first.pk)
    assert second.pk is None


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite keeps its own statements")
def test_postgresql_plans_a_statement_once(db):
    for number in range(3):
        assert statements.select("SELECT 7 + %s AS planned_once", number) == [(7 + number,)]
    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        assert ("SELECT 7 + $1 AS planned_once",) in cursor.fetchall()
