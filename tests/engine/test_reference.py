import pytest

from games.engine.sequence import reference as sequence_reference
from games.engine.smath import reference as smath_reference
from tests.engine.tables import cases, position

SEARCHES = {"smath": smath_reference.legal_moves, "sequence": sequence_reference.legal_moves}
QUICK = [
    case
    for case in cases("best-small-racks")
    if case["game"] == "sequence" or (len(case["rack"].split()) <= 4 and "?" not in case["rack"])
]


@pytest.mark.parametrize("case", QUICK[::2], ids=lambda case: case["rack"])
def test_the_plain_search_finds_the_known_best_score(case):
    setting = position(case["rack"], case["lines"], case["game"], case["preset"])
    scores = [move.score.total for move in SEARCHES[case["game"]](*setting)]
    assert max(scores, default=None) == case["expect"]["score"]


def test_the_plain_search_prints_only_the_brackets_that_it_needs():
    moves = smath_reference.legal_moves(*position("2 3 4 + ×", ["H8 down 10"], preset="brackets"))
    texts = {move.placement.move.text for move in moves}
    assert "2 × 3 + 4 = 10" in texts
    assert not [text for text in texts if "(" in text]
