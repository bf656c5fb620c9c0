"""The kinds of match, as their players and their teacher see them."""

import json
import re

from playwright.sync_api import expect

from classroom.rosters import credentials
from classroom.rosters.pictures import PASSWORD_PICTURES
from games.engine.notation import parse_move
from games.matches.services import teaching
from tests.browser import board
from tests.browser.pages import PHONE, TABLET, check_page
from tests.browser.tables import SMATH_RACKS, path_of, start_smath, start_with
from tests.matches import playing


def test_a_challenge_brings_out_the_calculator_and_sends_false_tiles_back(cast, open_as):
    match = start_smath(cast, options={"challenges": True})
    ana = open_as(cast.ana, path_of(match))
    ben = open_as(cast.ben, path_of(match), size=TABLET)
    board.play_move(ana, "H8 across 2 × 6 = 10")
    expect(ben.locator("#challenge-lines")).to_have_text("2 × 6 = 10")
    expect(ben.locator(".calculator")).to_have_count(0)
    check_page(ben, "challenge-tablet")

    ben.get_by_role("button", name="Challenge").click()
    for page in (ana, ben):
        expect(page.locator(".calculator .step")).to_have_text("2 × 6 = 12")
        expect(page.locator("#grid .tile")).to_have_count(0)
    withdrawn = ana.locator("#moves .maths > span").first
    expect(withdrawn).to_have_css("text-decoration-line", "line-through")
    check_page(ana, "calculator-laptop")

    board.play_move(ben, "H8 across 3 + 4 = 7")
    ana.get_by_role("button", name="It is true").click()
    expect(ben.locator("#feedback")).to_contain_text("scored")
    board.expect_my_turn(ana)


def test_a_child_says_the_score_before_seeing_it(cast, open_as):
    options = {"announce_score": True, "longest_run": True}
    racks = ["1 1 4 5 6 9 9 9"]
    match = start_with(cast, racks, game="sequence", options=options, faint_numbers=True)
    page = open_as(cast.ana, path_of(match), size=TABLET)
    expect(board.cell(page, "F9")).to_have_accessible_name("F9, empty, faint 5")
    board.play_move(page, "F8 across 4 5", announced=4)
    expect(page.locator("#feedback[data-tone=bad]")).to_contain_text("could be longer")

    board.tap_move(page, "F8 across 4 5 6")
    page.locator("#play").click()
    page.locator("#score-pad").get_by_role("button", name="5").click()
    expect(page.locator("#line-note")).not_to_contain_text("point")
    check_page(page, "announce-tablet")
    page.get_by_role("dialog").get_by_role("button", name="Play").click()
    expect(page.locator("#feedback")).to_contain_text("You said 5. See how it makes 6.")


def test_hints_come_in_steps_and_end_with_the_move(cast, open_as):
    match = start_smath(cast)
    page = open_as(cast.ana, path_of(match))
    board.expect_my_turn(page)
    for shown, hidden in [("#grid .hinted", "#rack .hinted"), ("#rack .hinted", "#grid .fresh")]:
        page.locator("#hint").click()
        expect(page.locator(shown).first).to_be_visible()
        expect(page.locator(hidden)).to_have_count(0)
    page.locator("#hint").click()
    expect(page.locator("#grid .fresh").first).to_be_visible()
    page.locator("#play").click()
    expect(page.locator("#feedback")).to_contain_text("scored")
    expect(page.locator(".hinted")).to_have_count(0)


def test_a_teacher_keeps_a_table_of_four_moving(cast, open_as):
    match = start_smath(cast, cast.ana, cast.ben, cast.cleo, cast.dev, turn_seconds=120)
    dev = open_as(cast.dev, path_of(match), size=PHONE)
    teacher = open_as(cast.teacher, path_of(match))
    expect(dev.locator("#clock-time")).to_have_text(re.compile(r"^(2:00|1:\d\d)$"))
    teacher.get_by_label("Time for Ana").select_option("3")
    expect(dev.locator("#clock-time")).to_have_text(re.compile(r"^[456]:"))
    expect(teacher.locator("#rack button")).to_have_count(0)
    check_page(teacher, "teacher-laptop")

    playing.act(match, "lay", move=parse_move("H8 across 2 × 6 = 12"))
    teacher.get_by_role("group", name="Ben").get_by_role("button", name="Skip").click()
    expect(dev.locator("#seats [aria-current]")).to_contain_text("Cleo")
    teacher.get_by_role("group", name="Cleo").get_by_role("button", name="Seat a robot").click()
    teacher.get_by_role("button", name="Yes").click()
    board.expect_my_turn(dev)

    teaching.set_paused(cast.teacher, cast.classroom, True)
    expect(dev.locator("#paused-panel")).to_be_visible()
    teaching.set_paused(cast.teacher, cast.classroom, False)
    teaching.call_last_round(cast.teacher, cast.classroom)
    expect(dev.locator("#rounds")).to_have_text("Last round")
    board.pass_turn(dev)
    expect(teacher.locator("#result-rows tr")).to_have_count(4)
    expect(dev.locator("#result-why")).to_contain_text("Tiles left over cost nothing.")
    check_page(dev, "result-phone")


def test_a_child_is_told_when_a_robot_has_the_seat_and_gets_it_back(cast, open_as):
    match = start_smath(cast)
    teaching.seat_bot(cast.teacher, match.pk, 1)
    page = open_as(cast.ben, path_of(match))
    expect(page.get_by_role("heading", name="A robot is playing for you.")).to_be_visible()
    with page.expect_event("load"):
        teaching.seat_child(cast.teacher, match.pk, 1, cast.ben)
    assert " ".join(board.rack(page)) == SMATH_RACKS[1]


def test_the_final_screen_explains_deductions_and_a_shared_win(cast, open_as):
    cast.classroom.allows_free_play = True
    cast.classroom.save()
    match = start_with(cast, ["4 4 4 4 1 1 1 1", "5 5 5 5 2 2 2 2"], game="sequence")
    page = open_as(cast.ana, path_of(match), size=TABLET)
    while not playing.fresh(match).ended_at:
        playing.act(match, "pass")
    expect(page.locator("#result-title")).to_have_text(re.compile("Ana.* and Ben.* share the win"))
    expect(page.locator("#result-title img")).to_have_count(2)
    expect(page.locator("#result-why")).to_contain_text("loses the points of the tiles")
    expect(page.locator("#result-rows tr").first.locator("td")).to_have_text(["0", "−8", "−8"])
    expect(page.get_by_role("columnheader", name="Cost of tiles left")).to_be_visible()
    expect(page.locator(".seat-score")).to_have_text(["−8", "−8"])

    page.get_by_role("button", name="Play again").click()
    expect(page).not_to_have_url(re.compile(path_of(match)))
    board.resign(page)
    expect(page.locator("#result-title")).to_contain_text("Ben")


def test_a_child_starts_a_game_against_a_robot_that_answers(cast, open_as):
    cast.classroom.allows_free_play = True
    cast.classroom.save()
    page = open_as(cast.ana, "/play/", size=TABLET)
    check_page(page, "free-play-tablet")
    page.get_by_role("button", name="Level 1").click()
    board.pass_turn(page)
    expect(page.locator("#moves .move").last).to_contain_text("Robot")
    board.expect_my_turn(page)


def test_two_children_share_a_tablet_behind_a_cover(cast, open_as):
    match = start_smath(cast)
    page = open_as(cast.ana, path_of(match), size=TABLET)
    page.get_by_role("link", name="Share tablet").click()
    page.get_by_role("link", name="Ben").click()
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda got: frames.append(got)))
    for key in credentials.pictures_of(cast.ben.user):
        page.get_by_role("button", name=str(PASSWORD_PICTURES[key]), exact=True).click()

    def racks_sent():
        messages = map(json.loads, frames)
        racks = (message.get("you", message).get("rack") for message in messages)
        return [" ".join(rack) for rack in racks if rack]

    for seat, (name, move) in enumerate(
        [("Ana", "H8 across 2 × 6 = 12"), ("Ben", "L8 down 12 = 3 × 4")]
    ):
        expect(page.locator("#cover-title")).to_contain_text(name)
        expect(page.locator("#rack button")).to_have_count(0)
        assert racks_sent() == list(SMATH_RACKS[:seat])
        page.get_by_role("button", name=f"I am {name}").click()
        assert " ".join(board.rack(page)) == SMATH_RACKS[seat]
        board.play_move(page, move)
    expect(page.locator("#cover-title")).to_contain_text("Ana")
    assert [turn.student for turn in match.turns.all()] == [cast.ana, cast.ben]
    check_page(page, "cover-tablet")
