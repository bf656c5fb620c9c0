import json

from playwright.sync_api import expect

from classroom.privacy.models import PurgeNotice
from tests.browser.pages import PHONE, check_page


def test_a_teacher_exports_a_child_and_then_erases_them(cast, open_as):
    page = open_as(cast.teacher, f"/classes/{cast.classroom.pk}/privacy/")
    check_page(page, "privacy-class")
    page.get_by_role("link", name="Ana Addend").click()
    check_page(page, "privacy-child")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the file").click()
    assert json.loads(download.value.path().read_text())["child"] == "Ana Addend"

    page.get_by_label("To confirm").fill("Ana Addend")
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_role("status")).to_contain_text("Backups made until today")
    expect(page.get_by_role("link", name="Ana Addend")).to_have_count(0)
    page.get_by_role("link", name="Erase the class").click()
    check_page(page, "privacy-erase-class")


def test_the_administrator_sets_retention_and_families_read_it(cast, open_as):
    page = open_as(cast.administrator, "/privacy/school/")
    page.get_by_label("Months to keep").fill("12")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_have_text("Saved.")
    check_page(page, "privacy-school")

    PurgeNotice.objects.create(classroom=cast.classroom)
    page.get_by_role("link", name="Server").click()
    check_page(page, "server-status")
    page.get_by_role("link", name="See which").click()
    check_page(page, "privacy-warnings")
    page.get_by_role("button", name="Keep it").click()
    expect(page.get_by_text("Nothing is due to be erased.")).to_be_visible()

    family = open_as(None, "/privacy/", size=PHONE)
    expect(family.get_by_role("main")).to_contain_text("erased after 12 months")
    check_page(family, "privacy-notice")
