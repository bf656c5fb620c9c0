from playwright.sync_api import expect

from puzzles.models import Attempt
from puzzles.services import offering
from tests.browser import board
from tests.browser.crosswords import fill_gaps
from tests.browser.pages import LAPTOP, SHORT_PHONE, TABLET, check_page
from tests.puzzles.crosswords import CROSSWORD, add_crossword, solution_of, stock_crosswords


def make_it_daily(cast, **rules):
    for name, value in rules.items():
        setattr(cast.classroom, name, value)
    cast.classroom.save()
    offering.choose_daily_kind(cast.teacher, cast.classroom.pk, CROSSWORD)


def test_a_mistake_gets_its_picture_and_the_keyboard_puts_it_right(cast, open_as):
    add_crossword()
    make_it_daily(cast, preset="times-tables")
    page = open_as(cast.ana, "/puzzles/today/", size=SHORT_PHONE)
    assert board.rack(page) == ["8", "21", "24"]
    expect(page.locator("#grid .cell")).to_have_count(9)
    expect(page.locator("#asked")).to_contain_text("7 times 3 equals")
    check_page(page, "crossword-phone")

    fill_gaps(page, {"J8": "8", "H12": "24"})
    expect(page.locator("#feedback")).to_contain_text("The left side makes 21")
    expect(page.get_by_text("7 × 3 is 5 × 3 and 2 × 3 together.", exact=True)).to_be_visible()
    expect(page.locator("#grid .hinted")).to_have_count(5)
    check_page(page, "crossword-mistake-phone")

    page.set_viewport_size(TABLET)
    page.reload()
    expect(board.cell(page, "H12")).to_contain_text("24")
    board.tab_to(page, "#grid .cell")
    for key in ["ArrowLeft"] * 2 + ["ArrowDown"] * 4 + ["2", "1", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#ending-title")).to_have_text("Every line is right!")
    assert Attempt.objects.get().first_try_right is False

    teacher = open_as(cast.teacher, f"/puzzles/attempts/{Attempt.objects.get().pk}/review/")
    expect(teacher.get_by_text("7 × 3 = 24: The left side makes 21")).to_be_visible()
    check_page(teacher, "crossword-review")


def test_a_counting_crossword_is_filled_after_a_hint(cast, open_as):
    (puzzle,) = stock_crosswords("sequence", "box", band=1)
    make_it_daily(cast, game="sequence")
    page = open_as(cast.ana, "/puzzles/today/", size=LAPTOP)
    page.locator("#hint").click()
    grid = page.locator("#grid").bounding_box()
    assert grid["width"] == grid["height"]  # its empty rows keep it in the middle
    expect(page.locator("#feedback")).to_contain_text("Start with this line")
    fill_gaps(page, solution_of(puzzle))
    expect(page.locator("#ending-title")).to_have_text("Every line is right!")
