from datetime import timedelta

import pytest

from classroom.reports.selectors.classes import class_report
from tests.matches.playing import fresh, start
from tests.reports.work import TRUE_SUMS, answer, url, usual_scope


@pytest.fixture
def match(cast):
    match = start(cast)
    for child in (cast.ana, cast.ben):
        answer(cast.classroom, child, TRUE_SUMS[:1], source=f"match:{match.pk}")
    answer(cast.classroom, cast.ana, TRUE_SUMS[1:3], days_ago=2)
    return match


@pytest.fixture
def void(cast, teacher, match):
    """Returns how many answers Ana and Ben then have."""

    def send(**fields):
        page = teacher.post(url("void", cast, cast.ana), fields, follow=True).text
        assert ("Voided" in page) != ("undo" in fields)
        ana, ben, *_ = class_report(usual_scope(cast)).children
        return [child.overview.skills["addition"].counts.tried for child in (ana, ben)]

    return send


def test_a_match_is_voided_for_one_child_and_restored(match, void):
    assert void(match=match.pk) == [2, 1]
    assert not fresh(match).ended_at
    assert void(match=match.pk, undo="on") == [3, 1]


def test_a_match_is_voided_for_everyone_and_restored(match, void):
    assert void(match=match.pk, everyone="on") == [2, 0]
    assert fresh(match).voided_at
    assert void(match=match.pk, undo="on") == [3, 1]
    assert not fresh(match).voided_at


def test_a_day_is_voided_and_restored(cast, void):
    day = cast.classroom.today() - timedelta(days=2)
    assert void(day=day) == [1, 1]
    assert void(day=day, undo="on") == [3, 1]


def test_a_match_that_the_child_did_not_play_is_not_found(cast, teacher, match):
    assert teacher.post(url("void", cast, cast.dev), {"match": match.pk}).status_code == 404
