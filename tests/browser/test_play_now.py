import pytest
from playwright.sync_api import expect

from games.visitors import limits
from tests.browser import board
from tests.browser.pages import SHORT_PHONE, TABLET, check_page


@pytest.fixture(autouse=True)
def _a_whole_allowance(monkeypatch):
    monkeypatch.setattr(limits.shared, "seconds", limits.Allowance(most=3600, a_second=1))


def play_the_hint(page):
    board.expect_my_turn(page)
    page.locator("#clear").dispatch_event("click")
    feedback = page.locator("#feedback")
    for _ in range(3):
        board.put_message_away(page)
        with page.expect_response(
            lambda reply: '"hint"' in (reply.request.post_data or "")
        ) as hint:
            page.locator("#hint").click()
        expect(feedback).to_contain_text(hint.value.json()["message"].partition("▢")[0])
    expect(feedback).to_contain_text("You can make")
    board.put_message_away(page)
    page.locator("#play").click()


def test_from_the_front_page_a_tile_is_laid_within_three_taps(open_as):
    page = open_as(None, "/", size=SHORT_PHONE, has_touch=True)
    check_page(page, "front-page-phone")
    page.get_by_role("link", name="Play now").tap()
    page.wait_for_url("**/play-now/")
    check_page(page, "play-now-phone")
    page.get_by_role("button", name="9", exact=True).tap()
    board.piece(page, next(face for face in board.rack(page) if face.isdigit())).tap()
    expect(page.locator("#grid .fresh .tile")).to_have_count(1)

    play_the_hint(page)
    expect(page.locator("#moves li")).to_have_count(1)
    rack = board.rack(page)
    page.reload()  # while the robot is thinking
    expect(page.locator("#moves li")).to_have_count(2)
    assert sorted(board.rack(page)) == sorted(rack)

    board.put_message_away(page)
    board.resign(page)
    expect(page.get_by_role("link", name="Are you a teacher?")).to_be_visible()
    check_page(page, "play-now-end-phone")
    page.get_by_role("button", name="Play again").click()
    expect(page.locator("#moves li")).to_have_count(0)
    board.expect_my_turn(page)


def test_a_family_shares_a_tablet_and_then_tries_a_puzzle_and_a_round(open_as):
    page = open_as(None, "/play-now/", size=TABLET)

    def choose(activity, age):
        page.goto("/play-now/")
        page.get_by_label(activity).check()
        page.get_by_role("button", name=age, exact=True).click()

    choose("3 of us", "5")
    page.get_by_role("button", name="I am Fox").click()
    play_the_hint(page)
    expect(page.get_by_role("button", name="I am Frog")).to_be_visible()
    expect(page.locator("#rack button")).to_have_count(0)

    choose("Puzzle", "11")
    page.locator("#answer").click()
    page.locator("#answer-dialog [value=yes]").click()
    expect(page.get_by_role("link", name="A harder one")).to_be_visible()
    check_page(page, "play-now-puzzle-tablet")

    choose("Quick round", "9")
    questions = page.evaluate("JSON.parse(document.getElementById('round').text).questions")
    for number, question in enumerate(questions):
        if number == 2:
            page.reload()
        expect(page.locator("[data-part=progress]")).to_have_attribute("aria-valuenow", str(number))
        page.keyboard.type(f"{question['answer']}\n")
    expect(page.locator("[data-part=score]")).to_have_text("12 of 12 right")
    check_page(page, "play-now-round-tablet")
    page.get_by_role("link", name="Are you a teacher?").click()
    expect(page.get_by_role("heading", name="Make a class")).to_be_visible()
    check_page(page, "play-now-for-teachers")
