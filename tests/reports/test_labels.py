from classroom.reports.labels import fact_in_prose
from tests.skills.moves import fact


def test_a_fact_in_a_sentence_has_no_place_to_break():
    assert fact_in_prose(fact("10 - 7")) == "10\u00a0\u2212\u00a07"
