import io

from django.contrib.sessions.models import Session
from playwright.sync_api import expect
from pypdf import PdfReader

from classroom.rosters import credentials
from classroom.rosters.services import students, teachers
from tests.browser.pages import PHONE, check_page
from tests.browser.test_rosters import button, tap_pictures
from tests.rosters.visiting import PASSWORD, url

NAMES = [
    ("小雨", "王"),
    ("민준", "김"),
    ("आरव", "सिंह"),
    ("ليلى", "الخطيب"),
    ("Leo", "Park"),
    ("Leo", "Park"),
    ("Maria-Magdalena Guadalupe", "Fernández de la Concepción"),
]


def test_cards_in_any_script_print_from_the_browser(cast, open_as):
    for name in NAMES:
        students.add_student(cast.teacher, cast.classroom, *name)
    page = open_as(cast.teacher, url("class", cast.classroom))
    check_page(page, "class-with-namesakes")
    for label, sheets in ("Print cards", 2), ("Small cards, 30 a page", 1):
        page.get_by_role("link", name="Sign-in links and code").click()
        button(page, label).click()
        expect(page.get_by_text("आरव")).to_be_visible()
        check_page(page, f"card-page-{sheets}")
        for paper in ("A4", "Letter"):
            assert len(PdfReader(io.BytesIO(page.pdf(format=paper))).pages) == sheets
        page.get_by_role("link", name="Otters").click()


def test_a_list_outlasts_a_sign_in_that_runs_out_before_its_preview(cast, open_as):
    teachers.set_password(cast.teacher, PASSWORD)
    page = open_as(cast.teacher, url("import", cast.classroom))
    page.get_by_label("Type or paste the names").fill("Eve Even")
    Session.objects.all().delete()
    button(page, "Preview").click()
    expect(page.get_by_role("dialog")).to_contain_text("signed out")
    expect(page.get_by_text("The list did not reach the server")).to_be_hidden()
    button(page, "Sign in again").click()
    page.get_by_label("Email").fill(cast.teacher.email)
    check_page(page, "sign-in-again")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    expect(page.get_by_label("Type or paste the names")).to_have_value("Eve Even")


def test_the_home_page_says_that_a_guest_is_still_there(cast, open_as):
    page = open_as(cast.ana, url("tablet_pictures", cast.ben), size=PHONE)
    tap_pictures(page, credentials.pictures_of(cast.ben.user))
    expect(page.get_by_text("Ben B. is here")).to_be_visible()
    check_page(page, "home-with-guest")
    button(page, "Sign out").click()
    expect(page.get_by_text("Ben B. is here")).to_have_count(0)
