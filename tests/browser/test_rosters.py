import re

from playwright.sync_api import expect
from pypdf import PdfReader

from classroom.rosters import credentials, selectors
from classroom.rosters.attempts import PICTURES
from classroom.rosters.importing.limits import MAX_BYTES
from classroom.rosters.models import Classroom, User
from classroom.rosters.pictures import PASSWORD_PICTURES
from classroom.rosters.services import groups, students, teachers
from tests.browser.pages import LAPTOP, PHONE, TABLET, check_page
from tests.rosters.reading import LISTS

GIVEN = ["Ada", "Bo", "Clémentine", "Dara", "Eli", "Йоана", "Gus", "Hana", "Íñigo", "Jo"]
THIRTY = [f"{given} {family}" for given in GIVEN for family in ("Addend", "Bracket", "Carry")]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap_pictures(page, keys):
    for key in keys:
        button(page, str(PASSWORD_PICTURES[key])).click()


def check_at(page, name, *sizes):
    for size in sizes:
        page.set_viewport_size(size)
        check_page(page, f"{name}-{size['width']}")


def test_an_empty_installation_becomes_a_class_of_thirty_with_cards(open_as):
    page = open_as(None, teachers.set_up_path(), timezone_id="Europe/Sofia")
    check_page(page, "set-up")
    page.get_by_label("Your name").fill("Ms Abacus")
    page.get_by_label("Email").fill("abacus@school.example")
    page.get_by_label("New password").fill("seven eights 56")
    button(page, "Create account").click()

    page.get_by_label("Class name").fill("Otters")
    check_page(page, "new-class")
    button(page, "Next: add the children").click()
    page.get_by_label("Type or paste the names").fill("\n".join([*THIRTY, "Total: 30"]))
    button(page, "Preview").click()
    expect(page.get_by_role("row", name="31 Total: 30 Not a child's name")).to_be_visible()
    check_page(page, "preview")
    button(page, "Add 30 children").click()

    expect(page.get_by_role("heading", name="30 children")).to_be_visible()
    assert Classroom.objects.get().time_zone == "Europe/Sofia"
    check_at(page, "class", PHONE, LAPTOP)
    with page.expect_download() as download:
        button(page, "Print cards").click()
    assert len(PdfReader(download.value.path()).pages) == 3

    page.get_by_role("link", name="Sign-in links and code").click()
    link = page.get_by_label("Link for Bo Carry").input_value()
    check_page(page, "links")
    child = open_as(None, link)
    expect(button(child, "Not Bo?")).to_be_visible()
    child.goto(credentials.join_path(Classroom.objects.get()))
    check_at(child, "names", LAPTOP, TABLET, PHONE)


def test_a_teacher_answers_a_question_and_corrects_a_column_before_importing(cast, open_as):
    page = open_as(cast.teacher, f"/classes/{cast.classroom.pk}/add/")
    upload = page.get_by_label("Or choose a file")
    upload.set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": b"a" * (MAX_BYTES + 1)}
    )
    assert "larger than 5 MB" in upload.evaluate("input => input.validationMessage")
    upload.set_input_files(LISTS / "two-classes.xlsx")
    page.get_by_label("3B", exact=True).check()
    expect(button(page, "Add 2 children")).to_be_visible()
    page.get_by_label("Surname").select_option(label="Not kept")
    expect(page.locator(".entries")).not_to_contain_text("Olsen")
    check_at(page, "corrections", PHONE, LAPTOP)

    upload.set_input_files(LISTS / "bulgarian-windows-1251.csv")
    expect(page.locator(".entries")).to_contain_text("Йоана Петрова")
    page.get_by_label("Encoding").select_option(label="UTF-8")
    expect(page.get_by_text("cannot be read as UTF-8")).to_be_visible()
    page.get_by_label("Encoding").select_option(label="Windows-1251")
    button(page, "Add 3 children").click()
    expect(page.get_by_role("heading", name="7 children")).to_be_visible()


def test_children_take_turns_at_one_tablet_with_the_code_and_pictures(cast, open_as):
    page = open_as(None, "/", size=TABLET)
    page.get_by_label("Class code").fill("0000")
    button(page, "Go").click()
    expect(page.get_by_role("alert")).to_contain_text("not a class code")
    check_at(page, "welcome", PHONE)
    page.get_by_label("Class code").fill(credentials.spaced_code(cast.classroom))
    button(page, "Go").click()
    page.get_by_role("link", name="Ana A.").click()

    right = credentials.pictures_of(cast.ana.user)
    tap_pictures(page, reversed(right))
    expect(page.get_by_text("Those are not your pictures.")).to_be_visible()
    tap_pictures(page, [right[0], right[0], right[2]])
    check_at(page, "pictures", PHONE, LAPTOP)
    button(page, "Take back").click()
    tap_pictures(page, right[1:])
    expect(button(page, "Not Ana?")).to_be_visible()

    page.evaluate("localStorage.draft = sessionStorage.draft = 'a half-laid line'")
    other_tab = page.context.new_page()
    other_tab.goto("/tablet/")
    button(page, "Not Ana?").click()
    page.get_by_role("link", name="Ben B.").click()
    expect(other_tab).to_have_url(re.compile("/join/"))
    tap_pictures(page, credentials.pictures_of(cast.ben.user))
    expect(button(page, "Not Ben?")).to_be_visible()
    assert page.evaluate("localStorage.draft ?? sessionStorage.draft") is None


def test_an_idle_page_asks_who_is_there_even_after_a_reload(cast, open_as):
    page = open_as(None, credentials.sign_in_path(cast.ana.user), size=PHONE)
    page.clock.install()
    page.goto("/tablet/")
    question = page.get_by_role("dialog", name="Still Ana?")
    page.clock.fast_forward("09:00")
    expect(question).to_be_hidden()
    page.clock.fast_forward("02:00")
    button(page, "Yes").click()
    expect(question).to_be_hidden()
    page.clock.fast_forward("11:00")
    page.reload()
    expect(question).to_be_visible()
    page.clock.resume()
    check_page(page, "still-here")
    button(page, "No").click()
    expect(page.get_by_role("heading", name="Tap your name")).to_be_visible()


def test_a_classmate_joins_a_tablet_and_leaves_it(cast, open_as):
    page = open_as(cast.ana, "/tablet/?next=/tablet/", size=PHONE)
    page.get_by_role("link", name="Ben B.").click()
    tap_pictures(page, credentials.pictures_of(cast.ben.user))
    expect(page.get_by_text("Ben B. is here")).to_be_visible()
    check_page(page, "tablet")
    button(page, "Sign out").click()
    expect(page.get_by_role("link", name="Ben B.")).to_be_visible()
    expect(button(page, "Not Ana?")).to_be_visible()


def test_pictures_tapped_as_soon_as_they_show_count_on_a_slow_network(cast, open_as):
    page = open_as(cast.ana, "/tablet/?next=/tablet/")
    page.route("**/pictures.js", lambda route: page.wait_for_timeout(1000) or route.continue_())
    page.get_by_role("link", name="Ben B.").click()
    tap_pictures(page, credentials.pictures_of(cast.ben.user))
    expect(page.get_by_text("Ben B. is here")).to_be_visible()


def test_a_teacher_lifts_a_lock_and_removes_and_restores_children(cast, open_as):
    for _ in range(PICTURES.most):
        PICTURES.record(cast.ana.pk)
    students.remove_students(cast.teacher, cast.classroom.pk, [cast.dev.pk])
    groups.create_group(cast.teacher, cast.classroom.pk, name="Reds", student_ids=[cast.ben.pk])
    page = open_as(cast.teacher, f"/classes/{cast.classroom.pk}/", size=TABLET)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("checkbox", name="Ben Bracket").check()
    page.get_by_text("Removed or moved").click()
    check_page(page, "class-busy")
    button(page, "Remove").click()
    expect(page.get_by_text("1 child removed.")).to_be_visible()
    button(page, "Unlock").click()
    expect(button(page, "Unlock")).to_be_hidden()
    page.get_by_text("Removed or moved").click()
    button(page, "Restore").last.click()
    expect(page.get_by_role("link", name="Dev Digit")).to_be_visible()
    assert selectors.roster(cast.classroom).count() == 3


def test_the_other_pages_are_accessible(cast, open_as):
    User.objects.filter(pk=cast.teacher.pk).update(is_administrator=True)
    teachers.invite(cast.administrator, "Mr Ruler")
    inside = f"/classes/{cast.classroom.pk}"
    page = open_as(cast.teacher, "/classes/")
    for name, path, size in [
        ("classes", "/classes/", TABLET),
        ("settings", f"{inside}/settings/", LAPTOP),
        ("student", f"{inside}/children/{cast.ana.pk}/", LAPTOP),
        ("group", f"{inside}/groups/new/", PHONE),
        ("code", f"{inside}/sign-in/code/", LAPTOP),
        ("teachers", "/teachers/", LAPTOP),
        ("teacher", f"/teachers/{cast.outsider.pk}/", PHONE),
        ("account", "/account/", PHONE),
        ("sign-in", "/sign-in/", PHONE),
        ("forgot", "/password/", PHONE),
    ]:
        assert page.goto(path).ok
        check_at(page, name, size)
