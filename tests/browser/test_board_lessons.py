"""The widget itself, on the lessons' positions."""

import re

from playwright.sync_api import expect

from games.engine.catalog import GAMES
from games.matches.pages.lessons import lesson_of
from tests.browser import board
from tests.browser.pages import SHORT_PHONE, TABLET, check_page


def steps_of(game, preset):
    return lesson_of(GAMES[game].preset(preset)).steps


SEQUENCE = steps_of("sequence", "box")
BRACKETS = steps_of("smath", "brackets")[-1]


def test_typing_goes_down_where_the_lesson_says_down(cast, open_as):
    page = open_as(cast.ana, "/learn/smath/?preset=add&step=3")
    expect(page.locator("#task")).to_contain_text("Go down from the 3.")
    board.tab_to(page, "#grid .cell")
    page.keyboard.type("3+1=4")
    page.keyboard.press("Enter")
    expect(page.locator("#feedback")).to_contain_text("Well done!")


def test_a_child_taps_through_the_smath_lesson(cast, open_as):
    page = open_as(cast.ana, "/learn/smath/?preset=junior", size=TABLET)
    steps = steps_of("smath", "junior")
    for step in steps:
        if step is steps[3]:
            check_page(page, "lesson-junior")
        board.play_move(page, step.example)
        expect(page.locator("#feedback")).to_contain_text("Well done!")
        if step is not steps[-1]:
            page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("link", name="You are ready to play!")).to_be_focused()


def test_show_me_carries_a_child_through_the_sequence_lesson(cast, open_as):
    page = open_as(cast.ana, "/learn/sequence/", size=SHORT_PHONE)
    board.rack(page)
    assert page.evaluate("window.scrollY") == 0
    for step in SEQUENCE:
        expect(page.locator("#task")).to_be_in_viewport(ratio=0.99)
        page.get_by_role("button", name="Show me").click()
        page.locator("#play").click()
        board.expect_tiles(page, step.example)
        if step is not SEQUENCE[-1]:
            page.get_by_role("button", name="Next").click()
    expect(page.locator("#feedback")).to_contain_text("Each old tile that a new tile touches")
    check_page(page, "lesson-phone")


def test_a_refused_equation_keeps_its_tiles_and_shows_its_working(cast, open_as):
    page = open_as(cast.teacher, "/learn/smath/?preset=brackets&step=9")
    board.tap_move(page, "H8 across 1 + 2 × 2 = 6")
    expect(page.locator("#line-text")).to_have_text("1 + 2 × 2 = 6")
    expect(page.locator("#line-note")).to_have_text(re.compile(r"\d+ points, if it is right"))
    page.locator("#play").click()
    feedback = page.locator("#feedback")
    expect(feedback).to_contain_text("The left side makes 5 and the right side makes 6.")
    expect(feedback.locator(".step")).to_have_text(["2 × 2 = 4", "1 + 4 = 5"])
    expect(feedback.locator(".unequal")).to_have_text("6")
    expect(page.locator("#announcer")).to_contain_text("2 times 2 equals 4")
    expect(page.locator("#grid .fresh")).to_have_count(7)

    board.piece(page, "(").click()
    board.cell(page, "H8").click()
    expect(page.locator("#line-note")).to_have_text("Every ( needs a ) after it.")
    board.drag(page, board.piece(page, ")"), board.cell(page, "J8"))
    expect(page.locator("#line-text")).to_have_text("(1 + 2) × 2 = 6")
    check_page(page, "refused-laptop")
    page.locator("#play").click()
    board.expect_tiles(page, BRACKETS.example)
