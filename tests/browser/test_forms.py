"""A form survives a double click, and a sign-in that ends while it is being filled in."""

import threading

from django.contrib.sessions.models import Session
from django.db.models.signals import post_save
from django.urls import reverse
from playwright.sync_api import expect

from classroom.rosters.models import Classroom
from classroom.rosters.services.teachers import set_password
from classroom.site import once, troubles
from classroom.site.models import Trouble
from tests.browser.pages import PHONE, check_page

PASSWORD = "a long password"


def sign_in(page, teacher):
    set_password(teacher, PASSWORD)
    page.get_by_label("Email").fill(teacher.email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def test_a_second_click_while_the_answer_is_on_its_way_makes_no_second_class(
    cast, open_as, monkeypatch
):
    page = open_as(cast.teacher, "/classes/new/")
    page.get_by_label("Class name").fill("Wrens")
    held, repeated, sleep = threading.Event(), threading.Event(), once.sleep
    monkeypatch.setattr(once, "sleep", lambda seconds: repeated.set() or sleep(seconds))

    def hold_the_answer(**_):
        held.set()
        repeated.wait(10)

    # A page that is being left takes no more orders, so it asks when to click again.
    page.route("**/held/", lambda route: held.wait(20) and route.fulfill())
    post_save.connect(hold_the_answer, Classroom)
    page.get_by_role("button", name="Next: add the children").evaluate(
        "button => { button.click(); fetch('/held/').then(() => button.click()); }"
    )
    expect(page.get_by_role("heading", name="Add children")).to_be_visible()
    post_save.disconnect(hold_the_answer, Classroom)
    assert repeated.is_set()
    assert Classroom.objects.filter(name="Wrens").count() == 1


def test_a_form_sent_after_the_sign_in_ended_comes_back_filled_in(cast, open_as):
    page = open_as(cast.teacher, f"/classes/{cast.classroom.pk}/settings/")
    page.get_by_label("Class name").fill("Sea otters")
    page.get_by_label("Monday").uncheck()
    page.get_by_label("The children's language").select_option("es")
    Session.objects.all().delete()
    page.get_by_role("button", name="Save", exact=True).click()
    sign_in(page, cast.teacher)

    expect(page.get_by_text("It is not saved yet")).to_be_visible()
    check_page(page, "draft-kept")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    saved = Classroom.objects.get(pk=cast.classroom.pk)
    assert (saved.name, saved.language, saved.school_days) == ("Sea otters", "es", "2345")


def test_a_draft_is_not_shown_to_whoever_signs_in_next(cast, open_as):
    page = open_as(cast.teacher, "/classes/new/")
    page.get_by_label("Class name").fill("Wrens")
    Session.objects.all().delete()
    page.get_by_role("button", name="Next: add the children").click()
    sign_in(page, cast.colleague)
    page.wait_for_url("**/classes/new/")
    page.wait_for_function("sessionStorage.getItem('sumtiles-draft') === null")
    expect(page.get_by_label("Class name")).to_have_value("")


def test_a_preview_says_that_the_sign_in_ended_and_the_list_is_kept(cast, open_as):
    page = open_as(cast.teacher, reverse("rosters:import", args=[cast.classroom.pk]), size=PHONE)
    page.locator("textarea").fill("Eve Even\nFay Factor")
    Session.objects.all().delete()
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("dialog", name="You have been signed out")).to_be_visible()
    check_page(page, "signed-out")
    page.get_by_role("button", name="Sign in again").click()
    sign_in(page, cast.teacher)
    expect(page.locator("textarea")).to_have_value("Eve Even\nFay Factor")


def test_the_assignment_form_keeps_its_choices_and_its_estimate(cast, open_as):
    page = open_as(cast.teacher, f"/classes/{cast.classroom.pk}/assignments/new/")
    Session.objects.all().delete()
    page.locator("input[name=kind][value=bot]").check()
    expect(page.get_by_role("dialog")).to_be_visible()
    expect(page.locator("#estimate form")).to_have_count(0)
    page.get_by_role("button", name="Sign in again").click()
    sign_in(page, cast.teacher)
    expect(page.locator("input[name=kind][value=bot]")).to_be_checked()


def test_the_server_page_shows_what_went_wrong(cast, open_as):
    troubles.report(Trouble.Kind.MAIL, Trouble.Cause.PASSWORD)
    page = open_as(cast.administrator, "/classes/")
    page.get_by_role("link", name="See why").click()
    page.wait_for_url("**/server/")
    check_page(page, "server-troubles")
    page.get_by_role("button", name="I have seen this").click()
    expect(page.get_by_text("A mail could not be sent")).to_have_count(0)
