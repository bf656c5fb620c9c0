from django.urls import reverse
from playwright.sync_api import expect

from tests.assignments.setting import set_puzzles
from tests.browser.pages import LAPTOP, PHONE
from tests.browser.test_rosters import button, check_at


def test_a_teacher_excuses_a_week_from_an_assignment_and_undoes_it(cast, open_as):
    page = open_as(cast.teacher, reverse("assignments:detail", args=[set_puzzles(cast).pk]))
    page.get_by_role("link", name="Several days : Ana").click()
    page.get_by_label("First day").fill("2031-03-03")
    page.get_by_label("Last day").fill("2031-03-07")
    button(page, "Excuse").click()
    expect(page.get_by_role("cell", name="March 7, 2031")).to_be_visible()
    check_at(page, "absences", PHONE, LAPTOP)
    button(page, "Undo the excuse").click()
    expect(page.get_by_text("Excused days")).to_have_count(0)
    assert not cast.ana.excuses.exists()
