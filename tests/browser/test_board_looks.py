"""The match page and the replay on each size of screen."""

import pytest
from playwright.sync_api import expect

from games.engine.notation import parse_move
from games.matches.services import reviews
from tests.browser import board
from tests.browser.pages import LAPTOP, PHONE, SHORT_PHONE, TABLET, check_page
from tests.browser.tables import path_of, start_smath
from tests.matches import playing

CHROMEBOOK = {"width": 1366, "height": 650}  # a laptop's screen less the browser's own bars
SMALL_TARGETS = """() => [...document.querySelectorAll("main :is(.cell, button, a, select)")]
    .map(target => [target.outerHTML.slice(0, 80), target.getBoundingClientRect()])
    .filter(([, box]) => box.width && Math.min(box.width, box.height) < 24).map(([html]) => html)"""
BYTES_FETCHED = """() => ["navigation", "resource"]
    .flatMap(kind => performance.getEntriesByType(kind))
    .map(({name, encodedBodySize}) => [name, encodedBodySize])"""


@pytest.fixture
def busy_match(cast):
    players = (cast.ana, cast.ben, cast.cleo, cast.dev)
    match = start_smath(cast, *players, options={"round_limit": 9}, turn_seconds=300)
    playing.act(match, "lay", move=parse_move("H8 across (1 + ?2) × 2 = 6"))
    for _ in range(15):
        playing.play_turn(match)
    return match


def expect_to_fit(page, size):
    page.set_viewport_size(size)
    page.evaluate("window.scrollTo(0, 0)")
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    expect(page.locator("#play")).to_be_in_viewport()
    assert page.locator("#status").evaluate("status => status.scrollWidth <= status.clientWidth")
    if size is TABLET:
        # Were it to hang from the players' column, the rack would jump whenever that grows.
        grid, dock = (page.locator(part).bounding_box() for part in ("#grid", "#dock"))
        assert dock["y"] - grid["y"] - grid["height"] < 8
    if size is SHORT_PHONE:
        for part in ("#seats", "#bag", "#grid", "#rack", "#tray", "#undo", "#hint", "#play"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    elif size is not PHONE:
        assert page.evaluate("document.documentElement.scrollHeight") <= size["height"]
        for part in ("#seats", "#bag", "#moves", "#grid", "#rack", "#play", "#resign"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def weigh(page, site):
    page.evaluate("document.fonts.ready")
    fetched = dict(page.evaluate(BYTES_FETCHED))
    assert all(address.startswith(site) for address in fetched)
    print(f"The match page weighs {sum(fetched.values())} bytes in {len(fetched)} files.")
    assert 50_000 < sum(fetched.values()) <= 150_000
    return fetched


def test_the_match_page_fits_and_is_light_in_bulgarian(cast, open_as, site, busy_match):
    cast.ana.user.language = "bg"
    cast.ana.user.save()
    page = open_as(cast.ana, path_of(busy_match))
    board.expect_my_turn(page)
    for size in (LAPTOP, CHROMEBOOK, TABLET, PHONE, SHORT_PHONE):
        expect_to_fit(page, size)
    expect(page.locator("#latest")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#latest")).to_have_text(page.locator("#moves li").last.text_content())
    assert any("cyrillic" in address for address in weigh(page, site))


def test_the_match_page_fits_every_screen_and_is_light(cast, open_as, site, busy_match):
    page = open_as(cast.ana, path_of(busy_match))
    board.expect_my_turn(page)
    board.tap_move(page, playing.legal_action(busy_match).move or "A1 across =")
    expect_to_fit(page, CHROMEBOOK)
    expect_to_fit(page, SHORT_PHONE)
    expect(page.locator("#latest")).to_be_hidden()
    for name, size in [("laptop", LAPTOP), ("tablet", TABLET), ("phone", PHONE)]:
        expect_to_fit(page, size)
        expect(page.locator("#tray")).to_be_in_viewport(ratio=0.99)
        check_page(page, f"match-{name}")

    weigh(page, site)
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")

    board.cell(page, "H8").evaluate("cell => cell.classList.add('last')")
    expect(page.locator(".last .tile").first).to_have_css("animation-name", "land")
    page.emulate_media(reduced_motion="reduce")
    expect(page.locator(".last .tile").first).to_have_css("animation-name", "none")


def test_a_replay_shows_tries_and_a_better_move_as_soon_as_the_review_has_it(
    cast, open_as, monkeypatch
):
    review_some = reviews.review_some
    monkeypatch.setattr(reviews, "review_some", lambda match_id: False)
    match = start_smath(cast, options={"round_limit": 1})
    playing.act(match, "lay", move=parse_move("H8 across 2 × 6 = 10"), command_id="first-try")
    playing.act(match, "lay", move=parse_move("H8 across 2 = 2"))
    playing.act(match, "lay", move=parse_move("J8 down 2 + 3 = 5"))
    page = open_as(cast.ana, f"{path_of(match)}replay/?turn=1")
    expect(page.locator("#status")).to_have_text("Turn 2 of 2")
    expect(page.locator("#grid .tile")).to_have_count(7)
    expect(page.locator("#rack button")).to_have_count(0)

    page.keyboard.press("ArrowLeft")
    expect(page.locator("#grid .tile")).to_have_text(["2", "=", "2"])
    assert len(board.rack(page)) == 10
    page.get_by_role("button", name="Tried first").click()
    expect(page.locator("#feedback")).to_contain_text("The left side makes 12")
    expect(page.locator("#review-due")).to_be_visible()
    while review_some(match.pk):
        pass
    expect(page.locator("#review-due")).to_be_hidden()
    page.locator("#views .view").nth(1).click()
    expect(page.locator("#feedback")).to_contain_text("This move would score")
    check_page(page, "replay-laptop")

    # However narrow its place, an equation breaks only before its "=".
    line = page.locator("#moves .maths").last
    narrow = "line => line.closest('.move-text').style.maxWidth = `${line.offsetWidth - 2}px`"
    line.evaluate(narrow)
    left, right = (side.bounding_box() for side in line.locator("span").all())
    assert (right["x"], right["height"]) == (left["x"], left["height"])
