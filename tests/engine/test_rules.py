import json
import pickle
from collections import Counter

import pytest

from games.engine.catalog import make_rules
from games.engine.options import RulesError
from games.engine.rules import Rules
from tests.engine.tables import PRESETS


@pytest.mark.parametrize(("game", "preset"), PRESETS)
def test_rules_survive_json_and_pickle(game, preset):
    rules = make_rules(game, preset, {"round_limit": 8, "announce_score": True})
    stored = Rules.from_json(json.loads(json.dumps(rules.to_json())))
    assert {rules, stored, pickle.loads(pickle.dumps(rules))} == {rules}


def test_stored_rules_keep_their_own_board_and_tiles():
    data = make_rules("smath", "add").to_json() | {"layout": ["*.."], "tiles": [["1", 4, 9]]}
    rules = Rules.from_json(data)
    assert (rules.width, rules.bag, rules.points) == (3, ("1",) * 4, {"1": 9})


def test_rules_from_a_newer_release_are_refused():
    with pytest.raises(ValueError, match="newer"):
        Rules.from_json(make_rules("smath", "add").to_json() | {"format": 2})


@pytest.mark.parametrize(
    ("preset", "options", "signs"),
    [
        ("add", {}, {"+": 36}),
        ("times", {}, {"+": 12, "-": 12, "×": 12}),
        ("add", {"spare_operators": False}, {"+": 9}),
        ("box", {"operations": ["*", "+"]}, {"+": 9, "×": 9}),
        ("add", {"operations": "- /"}, {"-": 18, "÷": 18}),
    ],
)
def test_the_bag_holds_only_operations_in_play(preset, options, signs):
    bag = make_rules("smath", preset, options).bag
    assert Counter(face for face in bag if face in "+-×÷") == signs


@pytest.mark.parametrize("highest", range(5, 13))
def test_max_number_spreads_78_numbers_evenly(highest):
    bag = make_rules("smath", "add", {"max_number": highest}).bag
    copies = Counter(int(face) for face in bag if face.isdigit())
    assert sorted(copies) == list(range(highest + 1))
    assert copies.total() == 78
    assert max(copies.values()) - min(copies.values()) <= 1


def test_only_a_rack_of_ten_earns_the_25():
    assert make_rules("smath", "add", {"rack_size": 10}).rack_bonus(10) == 25
    assert make_rules("smath", "add", {"rack_size": 7}).rack_bonus(7) == 0


@pytest.mark.parametrize(
    ("game", "options", "culprit"),
    [
        ("smath", {"brackets": False, "implied_times": True}, "implied_times"),
        ("smath", {"operations": ["+"], "implied_times": True}, "implied_times"),
        ("smath", {"operations": []}, "operations"),
        ("smath", {"operations": ["^"]}, "operations"),
        ("smath", {"operations": [["+"]]}, "operations"),
        ("smath", {"max_number": 13}, "max_number"),
        ("smath", {"rack_size": 4}, "rack_size"),
        ("smath", {"rack_size": 7.0}, "rack_size"),
        ("smath", {"round_limit": True}, "round_limit"),
        ("smath", {"challenges": "yes"}, "challenges"),
        ("smath", {"longest_run": True}, "longest_run"),
        ("smath", {"colour": False}, "colour"),
        ("sequence", {"challenges": True}, "challenges"),
    ],
)
def test_a_bad_option_is_named(game, options, culprit):
    with pytest.raises(RulesError) as caught:
        make_rules(game, "box", options)
    assert caught.value.option == culprit


def test_another_games_option_may_be_left_unset():
    assert make_rules("sequence", "box", {"challenges": False}) == make_rules("sequence", "box")


@pytest.mark.parametrize(("game", "preset"), [("chess", "box"), ("sequence", "add")])
def test_an_unknown_game_or_preset_lists_the_known_ones(game, preset):
    with pytest.raises(RulesError, match="Choose one of"):
        make_rules(game, preset)


@pytest.mark.parametrize("change", [{"brackets": False}, {"operations": "+ -"}])
def test_a_preset_loses_products_by_brackets_with_what_they_need(change):
    assert not make_rules("smath", "box", change).options.implied_times
