import re
from datetime import timedelta
from functools import partial
from random import Random

import httpx
import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from classroom.assignments.models import Assignment
from classroom.assignments.selectors.projector import token_of
from classroom.assignments.services import seating, work
from classroom.assignments.services.projector import make_link
from classroom.rosters import credentials
from classroom.rosters.models import Student
from classroom.rosters.services import teachers
from games.matches.models import Match
from games.matches.services.free_play import start_free_match
from tests.assignments.setting import grow_class, parties, seat, set_game, set_puzzles
from tests.browser import board
from tests.browser.pages import LAPTOP, PHONE, TABLET, check_page
from tests.browser.test_rosters import THIRTY, button, check_at
from tests.matches.playing import act, false_move, legal_action, play_to_end, play_turn
from tests.puzzles.stock import add_puzzles

AT_A_TABLE = re.compile(r"/matches/\d+/$")
OLD_PROJECTOR = {"width": 1024, "height": 768}


@pytest.fixture
def same_luck(monkeypatch):
    """The same pairs and deals in every run."""
    monkeypatch.setattr(seating, "start_games", partial(seating.start_games, chance=Random(2)))


def confirm(page, name):
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name=name).click()


def import_thirty(open_as):
    page = open_as(None, teachers.set_up_path())
    page.get_by_label("Your name").fill("Ms Abacus")
    page.get_by_label("Email").fill("abacus@school.example")
    page.get_by_label("New password").fill("seven eights 56")
    button(page, "Create account").click()
    page.get_by_label("Class name").fill("Otters")
    button(page, "Next: add the children").click()
    rows = "\n".join(["First name,Last name", *(name.replace(" ", ",") for name in THIRTY)])
    upload = {"name": "otters.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    page.get_by_label("Or choose a file").set_input_files(upload)
    button(page, "Add 30 children").click()
    return page


def test_an_empty_installation_becomes_a_class_of_thirty_that_is_playing(open_as, site, same_luck):
    teacher = import_thirty(open_as)
    teacher.get_by_role("link", name="Start a game").click()
    teacher.get_by_text("Ages 5–6").click()
    expect(teacher.locator("#estimate")).to_contain_text("About 20 minutes (18 rounds)")
    check_page(teacher, "new-assignment")
    button(teacher, "Assign").click()

    # Every child opens their own card's link; one of them on a screen that the test watches.
    watched, *others = Student.objects.select_related("user")
    child = open_as(None, credentials.sign_in_path(watched.user), size=TABLET)
    expect(child.get_by_text("Your game starts soon")).to_be_visible()
    expect(teacher.locator("[data-count]")).to_have_text("1")
    for student in others:
        link = site + credentials.sign_in_path(student.user)
        assert (
            "Your game starts soon" in httpx.get(link, follow_redirects=True, trust_env=False).text
        )
    expect(teacher.locator("[data-count]")).to_have_text("30")
    check_page(teacher, "who-is-here")
    button(teacher, "Start the games").click()

    expect(teacher.locator(".live-table")).to_have_count(15)
    expect(child).to_have_url(AT_A_TABLE)
    own = Match.objects.get(seats__student=watched)
    for match in Match.objects.exclude(pk=own.pk):
        play_turn(match)
    if own.seats.get(index=own.awaited[0]).student != watched:
        play_turn(own)
    board.expect_my_turn(child)
    board.play_move(child, legal_action(own).move)
    expect(teacher.get_by_role("img", name=re.compile("A board with [1-9]"))).to_have_count(15)
    card = teacher.locator(f"#table-{own.pk} li", has_text=watched.short_name)
    expect(card.locator(".score")).not_to_have_text("0")
    expect(card).not_to_contain_text("Away")
    check_page(teacher, "live-thirty")


def test_a_teacher_runs_a_lesson_from_the_live_view(cast, open_as):
    assignment = set_game(cast, options={"max_number": 6}, bot_for_leftover=True, bot_level=1)
    [match] = seat(cast, assignment, cast.ana, cast.ben)
    mover = match.seats.get(index=match.awaited[0]).student
    child = open_as(mover, reverse("board:match", args=[match.pk]))
    page = open_as(cast.teacher, reverse("assignments:live", args=[cast.classroom.pk]))
    card = page.locator(f"#table-{match.pk}")
    card.get_by_role("link").focus()
    for _ in range(3):
        act(match, "lay", move=false_move(match))
    expect(card).to_contain_text("Refused 3 times")
    expect(card.get_by_role("link")).to_be_focused()
    expect(page.locator(".needs")).to_contain_text(mover.short_name)

    page.get_by_role("button", name="Seat : Cleo").click()
    expect(page.locator(".live-table")).to_have_count(2)
    check_at(page, "live", PHONE, TABLET)
    page.get_by_role("button", name="Seat : Dev").click()
    expect(page.locator(".latecomers")).to_have_count(0)
    assert parties(assignment) == [{"Ana", "Ben"}, {"Cleo", "Dev"}]

    button(page, "Pause the class").click()
    expect(card).to_contain_text("Paused")
    child.goto("/home/")
    button(page, "Resume the class").click()
    expect(child).to_have_url(AT_A_TABLE)
    confirm(page, "Call the last round")
    expect(card).to_contain_text("Last round")
    card.get_by_role("button", name="Skip").click()
    expect(card.locator(".awaited")).not_to_contain_text(mover.short_name)
    confirm(page, "End the games")
    expect(page.get_by_role("button", name="Pause the class")).to_have_count(0)
    expect(page.get_by_text("Finished: 0 of 4")).to_be_visible()  # nobody laid a tile
    expect(child.locator("#result-title")).to_be_visible()


def test_the_projector_follows_the_games_with_no_session_until_it_is_revoked(cast, open_as):
    page = open_as(cast.teacher, reverse("assignments:projector_set_up", args=[cast.classroom.pk]))
    button(page, "Make a link").click()
    screen = open_as(None, page.locator(".address").inner_text())
    check_page(page, "projector-link")
    check_page(screen, "projector-code")
    for match in seat(cast, set_game(cast)):
        play_turn(match)
    expect(screen.locator(".live-table")).to_have_count(2)
    check_page(screen, "projector")
    button(page, "Revoke the link").click()
    expect(screen.get_by_role("heading", name="This projector link does not work")).to_be_visible()


def test_the_projector_fits_a_whole_class_on_an_old_screen(cast, open_as):
    grow_class(cast, 30)
    cast.classroom.shows_rankings = True
    cast.classroom.save()
    link = token_of(make_link(cast.teacher, cast.classroom.pk))
    screen = open_as(None, reverse("assignments:projector", args=[link]), size=OLD_PROJECTOR)

    def check_fit(name):
        check_page(screen, f"projector-1024-{name}")
        assert screen.evaluate("document.documentElement.scrollHeight") <= OLD_PROJECTOR["height"]

    check_fit("code")
    children = [each.student for each in cast.classroom.enrolments.all()]
    tables = set_game(cast, *children[10:], preset="times-tables", options={"tables": [7, 8]})
    for match in seat(cast, tables) + seat(cast, set_game(cast, preset="junior"), *children[:10]):
        play_turn(match)
    expect(screen.locator(".live-table")).to_have_count(15)
    check_fit("lesson")
    assert screen.locator(".seat .name").first.bounding_box()["height"] >= 18
    live = open_as(cast.teacher, reverse("assignments:live", args=[cast.classroom.pk]))
    check_page(live, "live-junior-and-tables")
    button(live, "Pause the class").click()
    expect(screen.get_by_text("Look at your teacher")).to_be_visible()
    check_fit("paused")


def test_a_teacher_chooses_tables_and_the_printed_game_is_one_click_away(cast, open_as):
    page = open_as(cast.teacher, reverse("assignments:new", args=[cast.classroom.pk]))
    tables, adding = (
        page.get_by_role("group", name="Times tables"),
        page.get_by_label("Addition facts"),
    )
    page.get_by_text("Smath: Junior board").click()
    adding.select_option("doubles")
    expect(tables).to_be_hidden()
    page.get_by_text("Smath: Times tables").click()
    expect(adding).to_be_hidden()
    page.get_by_label("Games against a robot").check()
    for table in ("7", "8"):
        tables.get_by_label(table, exact=True).check()
    check_at(page, "new-tables", PHONE, LAPTOP)
    button(page, "Assign").click()
    expect(page.get_by_text("Times tables: 7, 8")).to_be_visible()
    assert Assignment.objects.get().options == {"tables": [7, 8]}

    page.goto(reverse("assignments:new", args=[cast.classroom.pk]) + "?preset=within-20")
    expect(page.get_by_text("Smath: All four operations")).to_be_hidden()
    page.get_by_text("With the printed tiles only").click()
    page.get_by_text("Smath: All four operations").click()
    expect(tables).to_be_hidden()

    child = open_as(cast.ana, "/home/", size=TABLET)
    expect(child.get_by_text("Times tables: 7, 8")).to_be_visible()
    child.get_by_role("button", name="Play the robot").click()
    board.rack(child)
    [lesson] = seat(cast, set_game(cast), cast.ana, cast.ben)
    expect(child.get_by_role("link", name="Your game is ready · Table 1")).to_be_visible()
    check_page(child, "called-from-homework")
    play_to_end(lesson)
    child.goto("/home/")
    child.get_by_role("link", name="My finished games").click()
    check_page(child, "finished-games")


def test_the_form_says_that_the_sign_in_ran_out_and_keeps_its_estimate(cast, open_as):
    page = open_as(cast.teacher, reverse("assignments:new", args=[cast.classroom.pk]))
    Session.objects.all().delete()
    page.get_by_label("Length").select_option("30")
    expect(page.get_by_role("dialog")).to_contain_text("signed out")
    expect(page.locator("#estimate")).to_have_text(re.compile(r"^\s*About \d+ minutes[^<]{0,60}$"))


def test_the_home_page_moves_on_where_sockets_are_blocked(cast, open_as):
    start_free_match(cast.cleo.user, cast.classroom.pk, "sequence", [cast.ana])
    set_puzzles(cast, title="Friday sums", due_at=timezone.now() + timedelta(days=2))
    set_game(cast, kind="bot")
    page = open_as(cast.ana, "/tablet/")
    page.route_web_socket(re.compile("/ws/"), lambda socket: socket.close())
    page.goto("/home/")
    check_at(page, "home", LAPTOP, PHONE)
    assignment = set_game(cast)
    expect(page.get_by_text("Your game starts soon")).to_be_visible()
    check_page(page, "home-waiting")
    seat(cast, assignment)
    expect(page).to_have_url(AT_A_TABLE)
    page.goto("/home/")
    page.get_by_role("button", name="Play the robot").click()
    expect(page.get_by_text("Robot Dot").first).to_be_visible()


def test_a_child_in_a_puzzle_or_on_a_final_screen_is_called_to_the_next_game(cast, open_as):
    add_puzzles(1)
    page = open_as(cast.ana, "/home/", size=TABLET)
    page.get_by_role("link", name="Today’s puzzle").click()
    board.rack(page)
    call = page.get_by_role("link", name="Your game is ready")
    first = set_game(cast)
    seat(cast, first, cast.ana, cast.ben)
    expect(call).to_be_visible()
    check_page(page, "called")
    call.click()
    work.close_assignment(cast.teacher, first.pk)
    expect(page.locator("#result-title")).to_be_visible()
    [second] = seat(cast, set_game(cast), cast.ana, cast.cleo)
    expect(call).to_be_visible()
    assert call.bounding_box()["y"] < page.locator("#result-panel").bounding_box()["y"]
    expect(page.get_by_role("columnheader", name="Cost of tiles left")).to_be_hidden()
    call.click()
    expect(page).to_have_url(reverse("board:match", args=[second.pk]))


def test_a_teacher_changes_options_pairs_by_hand_tries_and_copies(cast, open_as):
    work.close_assignment(cast.teacher, set_puzzles(cast).pk)
    page = open_as(cast.teacher, reverse("assignments:new", args=[cast.classroom.pk]))
    page.get_by_label("Puzzles", exact=True).check()
    expect(page.get_by_label("Theme")).to_be_visible()
    expect(page.get_by_role("group", name="Times tables")).to_be_hidden()
    page.get_by_text("Smath: Times tables").click()
    expect(page.get_by_role("group", name="Times tables")).to_be_visible()
    check_page(page, "new-puzzles")
    page.get_by_label("Games with classmates").check()
    page.get_by_text("Ages 10–11").click()
    page.get_by_text("All game options").click()
    expect(page.get_by_label("Brackets", exact=True)).to_be_checked()
    page.get_by_label("Challenges").check()
    page.get_by_text("Title, opening and due times").click()
    page.get_by_label("Due", exact=True).fill("2100-01-05T15:00")
    check_at(page, "options", TABLET)
    button(page, "Assign").click()

    page.get_by_label("By hand").check()
    page.get_by_label("Table: Dev").fill("1")
    check_at(page, "by-hand", PHONE)
    button(page, "Start the games").click()
    page.get_by_role("link", name="Smath: Brackets").click()
    assignment = Assignment.objects.get(kind="classmates")
    assert assignment.options == {"challenges": True}
    assert parties(assignment) == [{"Ana", "Ben", "Dev"}, {"Cleo", None}]
    check_at(page, "assignment", PHONE)

    page.get_by_role("link", name="Copy").click()
    page.get_by_label("Otters").check()
    check_page(page, "copy")
    button(page, "Copy").click()
    button(page, "Try it yourself").click()
    assert len(board.rack(page)) == 10
    page.goto(reverse("assignments:list", args=[cast.classroom.pk]))
    check_at(page, "assignments", PHONE)
