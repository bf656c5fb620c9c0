"""From the set-up link to the report, on a `sumtiles serve` process of its own."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.board import Board, Tile
from games.engine.catalog import make_rules
from games.engine.notation import parse_square
from games.engine.solver import Query
from games.engine.strategies import STRATEGIES
from games.engine.strategy import Position
from harness import schema
from harness.installation import Installation
from harness.services import wait_until
from tests.browser import board
from tests.browser.pages import LAPTOP, watch_for_faults

ROUNDS = 2
NAMES = ("Ana Addend", "Ben Bracket")
TILES = """all => all.map(tile =>
    [tile.parentElement.dataset.square, tile.textContent, tile.classList.contains("blank")])"""


@pytest.fixture
def school(tmp_path):
    with Installation(tmp_path) as school:
        schema.put_in(school)
        yield school


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own."""
    faults, pages = [], []

    def open_page(address):
        pages.append(browser.new_page(viewport=LAPTOP))
        watch_for_faults(pages[-1], faults)
        pages[-1].goto(address)
        return pages[-1]

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def position_on(page, rules):
    rack = tuple(board.rack(page))
    tiles = page.locator("#grid .cell .tile").evaluate_all(TILES)
    laid = {parse_square(at): Tile(face.replace("−", "-"), blank) for at, face, blank in tiles}
    return Position(rules, Board(laid), rack)


def set_up_a_class(visit, server):
    link = re.search(r"http://\S+/set-up/\S+", server.output)[0]
    teacher = visit(link)
    teacher.get_by_label("Your name").fill("Ms Abacus")
    teacher.get_by_label("Email").fill("abacus@school.example")
    teacher.get_by_label("New password").fill("seven eights 56")
    press(teacher, "Create account")
    teacher.get_by_label("Class name").fill("Otters")
    press(teacher, "Next: add the children")
    assert not teacher.request.get(link).ok
    teacher.get_by_label("Type or paste the names").fill("\n".join(NAMES))
    press(teacher, "Preview")
    press(teacher, "Add 2 children")
    teacher.get_by_role("link", name="Sign-in links and code").click()
    links = [teacher.get_by_label(f"Link for {name}").input_value() for name in NAMES]
    return teacher, links


def assign(teacher, ages):
    teacher.get_by_role("link", name="Children", exact=True).click()
    teacher.get_by_role("link", name="Start a game").click()
    teacher.locator("label.age", has_text=ages).first.click()
    teacher.get_by_text("All game options").click()
    teacher.locator("[name=round_limit]").fill(str(ROUNDS))
    press(teacher, "Assign")
    expect(teacher.locator("[data-count]")).to_have_text("2")
    press(teacher, "Start the games")


def take_a_turn(children, rules, played):
    """Adds any line that is laid to `played`. Returns False once the game is over."""

    def whose_turn():
        for page, other in (children, children[::-1]):
            if page.locator("#table.my-turn.playable:not([data-panel]):not(.sending)").count():
                return page, other
        return all(page.locator("#result-panel").is_visible() for page in children)

    if (found := wait_until(whose_turn, "a turn or the end")) is True:
        return False
    mover, watcher = found
    moves_before = watcher.locator("#moves li").count()
    if move := STRATEGIES[rules.game].quick_move(position_on(mover, rules)):
        board.play_move(mover, move.placement.move)
        board.expect_tiles(watcher, move.placement.move)
        played.append(move.placement.move.text)
    else:
        board.pass_turn(mover)
    for page in children:
        expect(page.locator("#moves li")).not_to_have_count(moves_before)
    return True


def solve_the_daily_puzzle(child, server):
    child.goto(f"{server.url}/puzzles/today/")
    expect(child.locator("#rack button").first).to_be_visible(timeout=120_000)
    best = position_on(child, make_rules("smath", "within-20")).search(10**7, Query())[0]
    board.play_move(child, best.placement.move)
    expect(child.locator("#ending-title")).to_contain_text("You found the best move")
    return best.placement.move.text


def lines_behind_the_report(teacher, report):
    """Follows every figure of the class's table to the moves that it counts."""
    teacher.goto(report)
    figures = teacher.locator("table#skills td a", has_text=re.compile(r"\d+ of \d+ right"))
    lines = ""
    for address in figures.evaluate_all("all => all.map(link => link.href)"):
        teacher.goto(address)
        lines += teacher.locator("#moves").inner_text()
    return lines.replace("−", "-")


def begin_a_game(visit, server, ages):
    teacher, links = set_up_a_class(visit, server)
    children = [visit(link) for link in links]
    assign(teacher, ages)
    for page in children:
        expect(page).to_have_url(re.compile(r"/matches/\d+/$"))
    return teacher, children


def expect_in_the_report(teacher, played, *also):
    teacher.get_by_role("link", name="Reports").click()
    report = teacher.url

    def is_there():
        lines = lines_behind_the_report(teacher, report)
        return any(line in lines for line in played) and all(line in lines for line in also)

    wait_until(is_there, "the ratings")


def test_a_class_plays_through_a_restart_and_the_report_shows_the_game_and_a_puzzle(school, visit):
    server = school.serve()
    teacher, children = begin_a_game(visit, server, "Ages 7–8")
    rules, played = make_rules("smath", "within-20"), []
    take_a_turn(children, rules, played)
    server.kill()
    expect(children[0].locator("#offline")).to_be_visible()
    server = school.serve(port=server.port)
    for page in children:
        expect(page.locator("#offline")).to_be_hidden(timeout=60_000)
    while take_a_turn(children, rules, played):
        pass
    expect_in_the_report(teacher, played, solve_the_daily_puzzle(children[0], server))


def test_the_youngest_play_sequence_and_the_report_shows_it(school, visit):
    teacher, children = begin_a_game(visit, school.serve(), "Ages 5–6")
    rules, played = make_rules("sequence", "box"), []
    while take_a_turn(children, rules, played):
        pass
    expect_in_the_report(teacher, played)
