"""Puzzles with write-on tiles: the facts that they hold, and the number that they keep back."""

import json
import re
from itertools import islice
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.urls import reverse

from games.engine.catalog import make_rules
from games.engine.notation import parse_move, parse_rack
from games.engine.puzzling import PUZZLES, Band
from games.engine.referee import board_from_lines, judge
from games.engine.solver import Query, solve
from puzzles.generation.themes import Order
from puzzles.generation.variety import PATIENCE, Rota
from puzzles.kinds.best_move.making import tag
from puzzles.kinds.best_move.making.batch import make_batch
from puzzles.labels import set_title, theme_choices
from puzzles.models import Puzzle
from puzzles.services import opening, solving, stocking
from puzzles.services.sets import SetChoices, choices_of, create_set
from tests.puzzles.stock import WRITTEN, add_written_puzzle, as_sent, lay
from tests.puzzles.test_generation import run
from tests.reports.work import pages_of

TABLES = make_rules("smath", "times-tables")
SMATH = PUZZLES["smath"]


def generated(preset, *arguments, count=2):
    return run("--dry-run", *arguments, game="smath", preset=preset, count=count)


def fact_in(solution):
    left, sign, right = re.search(r"(\d+) ([-+×÷]) _?(\d+)", solution).groups()
    return int(left), sign, int(right)


def test_the_rota_works_through_all_66_products_before_it_repeats_one():
    rota, rng = Rota(SMATH.aims(TABLES, Order().subject())), Random(1)
    aims = []
    for _ in range(150):
        aims.append(rota.next_aim(rng))
        rota.note(aims[-1], met=True)
    products = [aim for aim in aims if "×" in aim]
    assert (len(products), len(set(products[:66]))) == (75, 66)


def test_a_fact_that_cannot_be_made_holds_up_no_other():
    possible, impossible = ("2", "×", "3", "=", "6"), ("2", "×", "2", "=", "4")
    rota, rng, made = Rota([[possible, impossible]]), Random(1), 0
    for _ in range(3 * (PATIENCE + 1)):
        aim = rota.next_aim(rng)
        rota.note(aim, met=aim == possible)
        made += aim == possible
    assert made == 3


def test_the_stocks_next_batch_leaves_out_the_facts_of_its_last_puzzles():
    groups = SMATH.aims(TABLES, Order("×", table=7).subject())
    drawn = {Rota(groups, ["56=7 8 ×"]).next_aim(Random(seed))[-1] for seed in range(100)}
    assert drawn == {str(7 * number) for number in range(2, 13)} - {"56"}


def test_a_table_gives_each_of_its_facts_and_goes_on_past_them():
    facts = [fact_in(each["solution"]) for each in generated("times-tables", "--table=7", count=13)]
    assert all(sign == "×" and 7 in (left, right) for left, sign, right in facts)
    assert len({left * right for left, _, right in facts}) >= 9


@pytest.mark.parametrize(("table", "band"), [(2, "easy"), (8, "medium"), (12, "hard")])
def test_a_table_can_be_divided_by_in_any_band(table, band):
    for puzzle in generated(
        "times-tables", f"--table={table}", "--theme=/", f"--band={band}", count=1
    ):
        assert fact_in(puzzle["solution"])[1:] == ("÷", table)
        assert len(puzzle["rack"].split()) in {"easy": (3, 4), "medium": (5,), "hard": (6, 7)}[band]


@pytest.mark.parametrize(
    ("preset", "facts", "holds"),
    [
        ("within-20", "crossing-10", lambda left, right: max(left, right) < 10 < left + right),
        ("junior", "doubles", lambda left, right: left == right),
        ("add", "bonds-to-10", lambda left, right: left + right == 10),
    ],
)
def test_a_kind_of_addition_fact_keeps_to_it(preset, facts, holds):
    for puzzle in generated(preset, f"--addition-facts={facts}", count=1):
        left, sign, right = fact_in(puzzle["solution"])
        assert (sign, holds(left, right)) == ("+", True)


@pytest.mark.parametrize(
    ("preset", "arguments", "cause"),
    [
        ("times-tables", ["--table=13"], "from 2 to 12"),
        ("within-20", ["--table=7"], "no theme '×'"),
        ("times-tables", ["--theme=order-of-operations"], "no theme"),
        ("all-facts", ["--table=7", "--theme=+"], "go with multiplication"),
        ("all-facts", ["--table=7", "--addition-facts=doubles"], "not both"),
        ("all-facts", ["--band=4"], "easy, medium or hard"),
        ("all-facts", ["--kind=sudoku"], "Choose one of: best-move"),
    ],
)
def test_facts_that_cannot_be_are_refused_with_the_cause(preset, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        generated(preset, *arguments)


@pytest.mark.parametrize("preset", ["junior", "times-tables", "all-facts"])
def test_every_theme_that_a_write_on_preset_offers_can_be_made(preset):
    rules = make_rules("smath", preset)
    for theme in SMATH.themes_of(rules):
        assert make_batch(rules, Order(theme.name, theme.bands[0]), "1", (), 1, 200), theme.name


def test_the_board_never_spells_out_the_answers_fact():
    for made in make_batch(TABLES, Order(band=Band.EASY), "1", (), 8, 200):
        numbers = sorted(tile.face for tile in made.solution.tiles if tile.is_number)
        for line in map(parse_move, made.lines):
            assert sorted(tile.face for tile in line.tiles if tile.is_number) != numbers


def test_a_lone_fact_counts_once_and_is_never_the_answer_or_about_a_bonus():
    board, rack = board_from_lines(TABLES, ["H8 across 2 × 2 = 4"]), parse_rack("7 11 ×")
    moves = solve(TABLES, board, rack, query=Query(count=500)).moves
    placed = [judge(TABLES, board, rack, found.move).placement for found in moves]
    lone = [move.move.text for move in placed if move.stands_alone]
    assert 0 < len(lone) == len(set(lone))
    on_a_bonus = judge(TABLES, board, rack, parse_move("A1 across 7 × 11 = _77")).placement
    assert tag.themes(TABLES, [on_a_bonus]) == ("×",)
    assert not tag.is_answer(TABLES, on_a_bonus)


def test_a_bonus_under_a_written_number_adds_nothing_and_is_no_theme():
    board = board_from_lines(TABLES, ["H8 across 2 × 2 = 4"])
    move = judge(TABLES, board, ("7", "×"), parse_move("H8 down 2 × 7 = _14")).placement
    assert TABLES.tile_bonus(move.new[-1]) == 3
    assert tag.themes(TABLES, [move]) == ("×",)


def test_a_blank_is_read_with_each_number_that_could_then_be_written():
    rules = make_rules("smath", "all-facts")
    board, move = board_from_lines(rules, ["H8 across 6 = 6"]), "H8 down 6 ?× 3 = _18"
    readings = SMATH.readings(rules, board, ("?", "3"), parse_move(move))
    assert {each.move.text[-2:].strip() for each in readings} == {"9", "3", "18", "2"}


def test_nothing_gives_the_written_number_away_before_the_attempt_ends(cast, client_of):
    add_written_puzzle(cast.classroom)
    attempt, client = opening.open_today(cast.ana.user, cast.classroom), client_of(cast.ana)

    def send(kind, move=None, **fields):
        body = {"type": kind, "move": move and as_sent(attempt.puzzle, move), **fields}
        url = reverse("puzzles:command", args=[attempt.pk])
        return client.post(url, body, content_type="application/json").json()

    assert send("preview", WRITTEN) == send("preview", WRITTEN.replace("56", "54"))
    hints = json.dumps([send("hint", step=step) for step in (1, 2, 3)], ensure_ascii=False)
    page = client.get(reverse("puzzles:attempt", args=[attempt.pk]))
    assert "7 × 8 = ▢" in hints
    assert "56" not in hints + json.dumps(page.context["puzzle"]["state"])
    assert send("lay", WRITTEN.replace("56", "54"))["type"] == "refused"
    assert send("lay", WRITTEN)["ending"]["line"] == "7 × 8 = 56"


@pytest.mark.parametrize("seen_before", [False, True])
def test_a_number_written_after_a_hint_is_the_childs_own_unless_it_was_shown(cast, seen_before):
    puzzle = add_written_puzzle(cast.classroom)
    attempt = opening.open_today(cast.ana.user, cast.classroom)
    if seen_before:
        solving.give_up(cast.ana.user, attempt.pk)
        picked = SetChoices("smath", "times-tables", puzzle_ids=[puzzle.pk])
        attempt = opening.open_in_set(
            cast.ana.user, create_set(cast.teacher, cast.classroom, picked)
        )
    solving.take_hint(cast.ana.user, attempt.pk, 1)
    earned = lay(attempt, WRITTEN).tries.get().evidence.credits
    assert any(credit.fact[1:] == (7, 8) for credit in earned) != seen_before


def test_a_set_of_addition_facts_is_made_copied_and_named(cast):
    choices = SetChoices("smath", "within-20", size=1, addition_facts="doubles")
    puzzle_set = create_set(cast.teacher, cast.classroom, choices)
    for _ in islice(iter(stocking.make_next_batch, False), 5):
        if puzzle_set.items.exists():
            break
    left, _, right = fact_in(puzzle_set.items.get().puzzle.solution)
    assert left == right
    assert choices_of(puzzle_set).addition_facts == "doubles"
    assert set_title(puzzle_set) == "Addition: Doubles"
    with pytest.raises(ValidationError, match="no puzzles on that theme"):
        create_set(
            cast.teacher,
            cast.classroom,
            SetChoices("smath", "times-tables", addition_facts="doubles"),
        )


def worksheet(cast, client_of):
    url = reverse("puzzles:worksheet", args=[cast.classroom.pk])
    pdf = client_of(cast.teacher).get(url, {"puzzles": Puzzle.objects.last().pk}).content
    return pages_of(pdf)


def test_a_worksheet_explains_the_write_on_tile_and_keeps_its_number_for_the_key(cast, client_of):
    add_written_puzzle(cast.classroom)
    question, key = worksheet(cast, client_of)
    assert "write one number yourself" in question
    assert ("56" in question, "7 × 8 = 56" in key) == (False, True)


@pytest.mark.parametrize(("game", "preset"), [("smath", "junior"), ("sequence", "box")])
def test_the_youngest_meet_no_talk_of_multiplying(cast, client_of, game, preset):
    rules = make_rules(game, preset)
    stocking.store(rules, make_batch(rules, Order(band=Band.EASY), "1", (), 1, 50)[0])
    words = " ".join([*worksheet(cast, client_of), *dict(theme_choices(game, preset)).values()])
    assert not re.search("×|multipl|times", words, re.IGNORECASE)
