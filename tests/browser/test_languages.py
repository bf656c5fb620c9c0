"""What scripts write in Spanish and Bulgarian, and whether the longer words fit."""

import pytest
from playwright.sync_api import expect

from classroom.rosters.models import Classroom, User
from games.engine.catalog import make_rules
from games.matches.services.starting import Terms, start_trial
from tests.browser import board
from tests.browser.pages import LAPTOP, PHONE, TABLET, check_page
from tests.browser.tables import path_of, start_smath
from tests.site.reading import Page, not_bulgarian

NAMES = "Ana Addend Ben Bracket Cleo Carry Dev Digit Ms Abacus Otters"
SPILLED_LABELS = """() => [...document.querySelectorAll("main button, #status")]
    .filter(part => part.clientWidth > 1 && part.scrollWidth > part.clientWidth + 1)
    .map(part => part.innerText)"""


def teach_in(language):
    Classroom.objects.update(language=language)
    User.objects.filter(role=User.Role.STUDENT).update(language=language)


def expect_only_bulgarian(page):
    assert not_bulgarian("\n".join(Page(page.content()).texts), NAMES) == set()


def test_a_bulgarian_child_types_and_reads_the_schools_signs(cast, open_as):
    teach_in("bg")
    page = open_as(cast.ana, path_of(start_smath(cast, options={"round_limit": 3})))
    board.expect_my_turn(page)
    expect(board.piece(page, "×")).to_contain_text("·")
    expect(board.cell(page, "A1")).to_have_attribute("data-label", "•3")
    board.cell(page, "H8").click()
    page.keyboard.type("2.6=10")
    expect(page.locator("#line-text")).to_have_text("2 · 6 = 10")
    page.locator("#play").click()
    feedback = page.locator("#feedback")
    expect(feedback).to_contain_text("Лявата страна прави 12, а дясната прави 10.")
    expect(feedback.locator(".step")).to_have_text(["2 · 6 = 12"])
    expect_only_bulgarian(page)

    page.locator("#clear").click()
    board.cell(page, "H8").click()
    page.keyboard.type("12?:")
    page.keyboard.press("Enter")
    expect(board.cell(page, "I8").locator(".tile")).to_contain_text(":")
    page.keyboard.type("2=6")
    expect(page.locator("#line-text")).to_have_text("12 : 2 = 6")
    page.locator("#play").click()
    expect(page.locator("#moves")).to_contain_text("12 : 2 = 6")
    expect_only_bulgarian(page)

    board.resign(page)
    expect(page.locator("#result-title")).to_have_text("Ben B. печели!")
    expect_only_bulgarian(page)


def test_a_teachers_socket_speaks_the_browsers_language_as_the_page_does(cast, open_as):
    rules = make_rules("smath", "add", None)
    trial = start_trial(cast.teacher, cast.classroom, rules, terms=Terms(first=0))
    page = open_as(cast.teacher, path_of(trial), locale="es-MX")
    board.expect_my_turn(page)
    page.locator("#rack button:not([data-face='?'])").first.click()
    board.cell(page, "A1").click()
    expect(page.locator("#line-note")).to_have_text("Empieza o termina tu línea en la estrella.")


@pytest.mark.parametrize("language", ["es", "bg"])
def test_longer_words_fit_the_match_page_on_every_screen(cast, open_as, language):
    teach_in(language)
    players = (cast.ana, cast.ben, cast.cleo, cast.dev)
    match = start_smath(cast, *players, options={"round_limit": 9}, turn_seconds=300)
    page = open_as(cast.ana, path_of(match))
    board.expect_my_turn(page)
    board.tap_move(page, "H8 across (1 + ?2) × 2 = 6")
    for name, size in [("laptop", LAPTOP), ("tablet", TABLET), ("phone", PHONE)]:
        page.set_viewport_size(size)
        page.evaluate("window.scrollTo(0, 0)")
        check_page(page, f"match-{language}-{name}")
        assert page.evaluate(SPILLED_LABELS) == []
        expect(page.locator("#play")).to_be_in_viewport()
        if size is not PHONE:
            assert page.evaluate("document.documentElement.scrollHeight") <= size["height"]
