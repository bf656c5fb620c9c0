"""Tapping, dragging and typing are each a complete way to play."""

from playwright.sync_api import expect

from games.engine.notation import parse_move
from tests.browser import board
from tests.browser.pages import PHONE, TABLET, check_page
from tests.browser.tables import path_of, start_smath
from tests.matches import playing

OPENING = "H8 across (1 + ?2) × 2 = 6"


def slide_finger(page, start, *onward):
    screen = page.context.new_cdp_session(page)
    for kind, points in [("Start", [start]), *(("Move", [each]) for each in onward), ("End", [])]:
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})


def test_a_move_tapped_on_a_tablet_reaches_the_other_player(cast, open_as):
    match = start_smath(cast)
    ana = open_as(cast.ana, path_of(match), size=TABLET, has_touch=True)
    ben = open_as(cast.ben, path_of(match))
    board.expect_my_turn(ana)
    expect(ben.locator("#status")).to_contain_text("Ana")

    for face, square in zip("1+?×2=6()", "HIJKLMNHJ", strict=True):
        board.piece(ana, face).tap()
        board.cell(ana, f"{square}8").tap()
        if face == "?":
            check_page(ana, "blank-tablet")
            ana.get_by_role("dialog").get_by_role("button", name="2", exact=True).tap()
    expect(ana.locator("#line-text")).to_have_text("(1 + 2) × 2 = 6")
    ana.locator("#play").tap()

    board.expect_tiles(ben, OPENING)
    board.expect_my_turn(ben)
    expect(ben.locator("#moves")).to_contain_text("(1 + 2) × 2 = 6")
    expect(ben.locator("#announcer")).to_contain_text("open bracket 1 plus 2 close bracket")
    expect(board.cell(ben, "J8")).to_have_accessible_name(
        "J8, blank played as 2, bracket closes across, last move"
    )
    expect(ana.locator("#feedback .sums")).to_have_text("1 + 1 + 0 + 3 + 3 + 0 + 3 = 11")
    scored = ana.locator("#feedback .scored-tiles").locator("b, .tile")
    expect(scored).to_have_text(list("(1+2)×2=6"))
    assert playing.state_of(match).players[0].score == 11

    board.pass_turn(ben)
    board.expect_my_turn(ana)
    ana.reload()
    expect(ana.locator("#grid .last")).to_have_count(7)


def test_a_move_is_dragged_with_brackets_over_old_and_new_tiles(cast, open_as):
    match = start_smath(cast)
    ana = open_as(cast.ana, path_of(match))
    board.drag_move(ana, "H8 down ?3 = 1 + 2")
    board.drag(ana, board.cell(ana, "H12"), board.cell(ana, "A1"))
    expect(ana.locator("#line-note")).to_have_text("Put your tiles in one row or one column.")
    board.drag(ana, board.cell(ana, "A1"), ana.locator("#rack button").first)
    assert board.rack(ana)[:2] == ["2", "1"]
    board.drag(ana, board.piece(ana, "2"), board.cell(ana, "H12"))
    ana.locator("#play").click()

    ben = open_as(cast.ben, path_of(match))
    longer = "H6 down 3 × 3 = (1 + 2) × 3"
    board.drag_move(ben, longer)
    expect(ben.locator("#grid .bracket.down")).to_have_count(2)
    ben.locator("#play").click()
    board.expect_tiles(ana, longer)


def test_a_finger_drags_a_tile_without_scrolling_the_page(cast, open_as):
    page = open_as(cast.ana, path_of(start_smath(cast)), size=PHONE, has_touch=True)
    board.expect_my_turn(page)
    start, end = board.centre(board.piece(page, "12")), board.centre(board.cell(page, "H8"))
    slide_finger(page, start, *((end[0], end[1] + below) for below in (210, 140, 70, 0)))
    expect(board.cell(page, "H8")).to_have_text("12")
    assert page.evaluate("window.scrollY") == 0

    # The tap after a quick drag counts.
    page.locator("#undo").tap()
    expect(page.locator("#grid .fresh")).to_have_count(0)

    board.play_move(page, "H8 across 12 = 2 × 6")
    expect(page.locator("#feedback .working")).to_be_in_viewport(ratio=0.99)


def test_a_tap_that_slides_is_still_a_tap(cast, open_as):
    page = open_as(cast.ana, path_of(start_smath(cast)), size=TABLET, has_touch=True)
    board.expect_my_turn(page)
    # Under and over the distance at which a browser stops sending a click; then onto a tile.
    for face, square, pixels in [("1", "H8", 10), ("6", "I8", 24), ("12", "H8", 24)]:
        for target in (board.piece(page, face), board.cell(page, square)):
            x, y = board.centre(target)
            slide_finger(page, (x, y - pixels / 2), (x, y + pixels / 2))
        expect(board.cell(page, square)).to_have_text(face)
    expect(page.locator("#line-text")).to_have_text("12 6")


def test_a_whole_game_is_played_by_keyboard_alone(cast, open_as):
    match = start_smath(cast, options={"round_limit": 3})
    page = open_as(cast.ana, path_of(match))
    board.expect_my_turn(page)
    move = "H2 down 12 = (10 - ?4) × 2"
    board.type_move(page, move)
    expect(page.locator("#line-text")).to_have_text("12 = (10 − 4) × 2")
    page.keyboard.press("Enter")
    board.expect_tiles(page, move)
    playing.act(match, "pass")

    board.expect_my_turn(page)
    board.tab_to(page, "#swap")
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    board.tab_to(page, "#swap-confirm")
    page.keyboard.press("Enter")
    expect(page.locator("#feedback")).to_contain_text("swapped 1 tile.")
    playing.act(match, "pass")

    board.expect_my_turn(page)
    board.tab_to(page, "#pass")
    page.keyboard.press("Enter")
    board.tab_to(page, "#pass-dialog [value=yes]")
    page.keyboard.press("Enter")
    expect(page.locator("#feedback")).to_contain_text("Ana A. passed.")
    playing.act(match, "pass")
    expect(page.locator("#result-title")).to_be_focused()
    expect(page.locator("#result-title")).to_contain_text("Ana")


def test_typing_steps_over_old_tiles_and_says_what_is_missing(cast, open_as):
    match = start_smath(cast)
    playing.act(match, "lay", move=parse_move("H8 across 1 + 2 = ?3"))
    page = open_as(cast.ben, path_of(match))
    board.expect_my_turn(page)
    board.cell(page, "F8").click()
    page.keyboard.type("4 + + 8")
    expect(page.locator("#line-text")).to_have_text("4 + 1 + 2 = 3 +")
    expect(page.locator("#line-note")).to_have_text("You have no 8 left.")
    page.keyboard.press("Backspace")
    expect(board.cell(page, "M8")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#grid .fresh")).to_have_count(0)

    board.piece(page, "9").focus()
    page.keyboard.press("Shift+ArrowLeft")
    assert board.rack(page)[4:6] == ["9", "7"]
    for key in ("Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(board.cell(page, "M9")).to_have_text("9")


def test_tiles_are_taken_back_and_the_rack_is_reordered_by_tapping(cast, open_as):
    page = open_as(cast.ana, path_of(start_smath(cast)))
    board.tap_move(page, "H8 across 2 × 6 = 12")
    fresh = page.locator("#grid .fresh")
    board.cell(page, "I8").click()
    expect(page.locator("#line-text")).to_have_text("2 _ 6 = 12")
    page.locator("#undo").click()
    expect(fresh).to_have_text(["2", "6", "="])
    page.locator("#clear").click()
    expect(fresh).to_have_count(0)

    board.piece(page, "1").click()
    page.locator("#shift-right").click()
    assert board.rack(page)[:2] == ["2", "1"]
    page.locator("#sort").click()
    assert " ".join(board.rack(page)) == "1 2 2 6 10 12 + - × ?"
