"""Quick rounds, from the child's finger to the teacher's report."""

from django.urls import reverse
from playwright.sync_api import expect

from classroom.assignments.services.ready_lesson import start_lesson
from classroom.assignments.services.seating import start_games
from classroom.rosters.credentials import sign_in_path
from classroom.rounds.models import Round
from classroom.rounds.services.starting import start_round
from classroom.rounds.subjects import Subject
from classroom.skills.models import Evidence
from classroom.skills.services.rating import has_backlog
from games.engine.facts import Fact, Skill
from harness.services import wait_until
from puzzles.services import offering
from tests.browser.crosswords import fill_gaps
from tests.browser.pages import SHORT_PHONE, TABLET, check_page
from tests.browser.rounds import answer_some, faces, finish, right_answer, tap_in, type_in
from tests.browser.tables import path_of, start_smath
from tests.browser.voices import give_voices
from tests.matches.playing import play_turn
from tests.puzzles.crosswords import CROSSWORD, add_crossword
from tests.rounds.answering import answer

FACTS = tuple(Fact(Skill.MULTIPLICATION, 6, b) for b in (7, 9))
HIDE_TAB = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def sending(page):
    return page.expect_response("**/rounds/answers/")


def cut_off(page):
    """Until it is left. A route would let through what the page sends as it goes."""
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")


def test_a_round_with_a_mistake_and_a_cut_network_and_a_crossword_reach_the_report(cast, open_as):
    add_crossword()
    cast.classroom.preset = "times-tables"
    cast.classroom.save()
    offering.choose_daily_kind(cast.teacher, cast.classroom.pk, CROSSWORD)
    page = open_as(cast.ana, "/home/", size=SHORT_PHONE, has_touch=True)
    page.locator(".now #quick-round").tap()
    with sending(page):
        tap_in(page, right_answer(page))

    page.context.set_offline(True)
    missed, right = faces(page), right_answer(page)
    type_in(page, right + 1)
    expect(page.locator('[data-part="help"] svg').first).to_be_visible()
    check_page(page, "round-help")
    type_in(page, right + 2)
    assert faces(page)[:3] == missed[:3]
    type_in(page, right)
    answer_some(page, 3)
    assert faces(page) == missed
    answer_some(page, 2)
    expect(page.locator(".player-bar .unsent")).to_be_visible()

    # The page loads again, but its answers still cannot get through.
    next_up = faces(page)
    cut_off(page)
    page.route("**/rounds/answers/", lambda route: route.abort())
    page.context.set_offline(False)
    page.reload()
    assert faces(page) == next_up
    finish(page)
    expect(page.get_by_text("24 of 25 right")).to_be_visible()
    expect(page.get_by_text("Your answers are kept")).to_be_visible()
    assert Evidence.objects.count() == 1
    page.unroute("**/rounds/answers/")
    expect(page.get_by_text("You got better at these")).to_be_visible()
    expect(page.get_by_role("button", name="Play with these facts")).to_be_visible()
    check_page(page, "round-ending")
    assert Evidence.objects.count() == 26

    page.goto("/home/")
    page.locator(".now a", has_text="Today’s puzzle").tap()
    fill_gaps(page, {"J8": "8", "H12": "21"}, "tap")
    expect(page.locator("#ending-title")).to_have_text("Every line is right!")

    wait_until(lambda: not has_backlog(), "the ratings")
    whose = [cast.classroom.pk, cast.ana.pk]
    report = open_as(cast.teacher, reverse("reports:student", args=whose))
    report.locator('#skills a[href*="/moves/"][href*="skill=multiplication"]').first.click()
    answers = report.locator("#moves li")
    expect(answers.filter(has_text="7 × 8 = 56, 7 × 3 = 21")).to_contain_text("Puzzle")
    report.get_by_role("link", name="Mistakes").click()
    expect(answers).to_contain_text([" ".join(face or str(right + 1) for face in missed)])
    answers.get_by_role("link", name="In the round").click()
    expect(report.locator("#answer-1")).to_contain_text(f"It is {right}")
    check_page(report, "round-review")
    for name, path in {"class": "", "child": f"children/{cast.ana.pk}/"}.items():
        report.goto(f"/classes/{cast.classroom.pk}/rounds/{path}")
        check_page(report, f"rounds-{name}")
    report.get_by_role("link", name="Sheet to print").click()
    check_page(report, "rounds-sheet")


def test_breaks_are_not_timed_and_unsent_answers_outlast_a_change_of_hands(cast, open_as):
    played = start_round(cast.ana.user, cast.classroom.pk, Subject(facts=FACTS))
    page = open_as(cast.ana, "/health")
    page.clock.install()
    give_voices(page, "en-GB")
    page.goto(reverse("rounds:round", args=[played.pk]))
    cut_off(page)
    page.get_by_role("button", name="Read aloud").click()
    a, _, b, *_ = faces(page)
    assert page.evaluate("said.map(words => words.text)") == [f"{a} times {b} equals what number"]

    page.clock.fast_forward(9000)
    answer_some(page, 1)
    page.evaluate(HIDE_TAB, True)
    page.clock.fast_forward(9000)
    page.evaluate(HIDE_TAB, False)
    answer_some(page, 1)
    page.get_by_role("button", name="Pause").click()
    expect(page.locator('[data-part="line"]')).to_be_hidden()
    page.keyboard.type("5")
    page.keyboard.press("Enter")
    answer_some(page, 1)
    page.keyboard.press("Enter")

    page.goto("/health")
    assert not Evidence.objects.exists()
    with sending(page):
        page.goto(sign_in_path(cast.ben.user))
    expect(page.locator(".who")).to_have_text("Ben")
    timed, *breaks = rows = Evidence.objects.order_by("at")
    assert {row.student_id for row in rows} == {cast.ana.pk}
    assert timed.seconds >= 9
    assert [row.seconds for row in breaks] == [None, None]


def test_a_check_moves_on_after_six_seconds_and_takes_what_was_written(cast, open_as):
    played = start_round(cast.ana.user, cast.classroom.pk, Subject(is_check=True))
    answer(played, upto=23)
    page = open_as(cast.ana, "/health")
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto(reverse("rounds:round", args=[played.pk]))
    faces(page)
    page.clock.run_for(4000)
    page.reload()
    page.keyboard.type(str(right_answer(page)))
    page.clock.run_for(2200)
    expect(page.locator("#player")).to_have_attribute("data-phase", "resting")
    page.clock.run_for(3000 + 6200)
    expect(page.get_by_text("24 of 25 right")).to_be_visible()
    expect(page.get_by_text("Facts to practise")).to_be_visible()
    assert Round.objects.get().right == 24


def test_facts_while_waiting_give_way_to_the_childs_turn(cast, open_as):
    match = start_smath(cast, first=0)
    page = open_as(cast.ben, path_of(match), size=SHORT_PHONE)
    page.get_by_role("button", name="A few facts while you wait").click()
    answer_some(page, 2)
    check_page(page, "facts-while-waiting")
    play_turn(match)
    expect(page.locator("#meanwhile")).to_be_hidden()
    expect(page.locator("#table.playable.my-turn")).to_be_visible()
    expect(page.locator("#do-facts")).to_be_hidden()
    wait_until(lambda: Round.objects.get().asked == 2, "both answers", seconds=15)


def test_the_call_to_a_game_leaves_the_pad_free(cast, open_as):
    page = open_as(cast.ana, reverse("rounds:start"), size=TABLET)
    lesson = start_lesson(cast.teacher, cast.classroom.pk)
    start_games(cast.teacher, lesson.pk, [cast.ana.pk, cast.ben.pk])
    call = page.get_by_role("link", name="Your game is ready").bounding_box()
    assert call["y"] + call["height"] < page.locator('[data-part="line"]').bounding_box()["y"]
