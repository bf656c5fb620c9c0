"""A move is never lost, and never played twice."""

import json

from playwright.sync_api import expect

from classroom.rosters import credentials
from games.engine.notation import parse_move
from harness.services import wait_until
from tests.browser import board
from tests.browser.tables import path_of, start_smath
from tests.matches import playing

OPENING = "H8 across 2 × 6 = 12"
REPLY = "L8 down 12 = 3 × 4"


def test_a_dropped_connection_keeps_the_tiles_and_catches_up(cast, open_as):
    match = start_smath(cast)
    page = open_as(cast.ben, path_of(match))
    board.tap_move(page, "L9 down = 3 × 4")
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    playing.act(match, "lay", move=parse_move(OPENING))

    page.context.set_offline(False)
    board.expect_tiles(page, OPENING)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#line-text")).to_have_text("12 = 3 × 4")

    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    page.locator("#hint").click()  # a hint that gets no answer must not hold the move back
    page.locator("#play").click()
    assert playing.fresh(match).turn == 1
    page.context.set_offline(False)
    board.expect_tiles(page, REPLY)
    assert playing.fresh(match).turn == 2


def test_a_reload_and_a_second_tab_keep_the_tiles_being_arranged(cast, open_as):
    match = start_smath(cast)
    page = open_as(cast.ana, path_of(match))
    board.tap_move(page, "H8 across (2 × ?6)")
    page.reload()
    expect(page.locator("#line-text")).to_have_text("(2 × 6)")

    tab = page.context.new_page()
    tab.goto(path_of(match))
    expect(tab.locator("#line-text")).to_have_text("(2 × 6)")
    board.tap_move(tab, "K8 across = 12")
    expect(page.locator("#line-text")).to_have_text("(2 × 6) = 12")
    tab.locator("#play").click()
    board.expect_tiles(page, OPENING)
    expect(page.locator("#grid .fresh, #grid .bracket.new")).to_have_count(0)


def test_play_goes_on_where_websockets_are_blocked(cast, open_as):
    match = start_smath(cast)
    page = open_as(cast.ana, "/learn/smath/")
    page.route_web_socket("**/ws/matches/**", lambda socket: socket.close())
    page.goto(path_of(match))
    board.play_move(page, OPENING)
    board.expect_tiles(page, OPENING)
    playing.act(match, "lay", move=parse_move(REPLY))
    board.expect_tiles(page, REPLY)
    expect(page.locator("#offline")).to_be_hidden()


def test_a_tablet_that_wakes_with_a_dead_socket_catches_up(cast, open_as):
    match = start_smath(cast)
    page = open_as(cast.ben, "/learn/smath/")
    asleep = False

    def relay(socket):
        socket.connect_to_server().on_message(lambda frame: asleep or socket.send(frame))

    page.route_web_socket("**/ws/matches/**", relay)
    page.goto(path_of(match))
    board.rack(page)
    asleep = True
    playing.act(match, "lay", move=parse_move(OPENING))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    # Sooner than the 20 s of silence after which the page would ask anyway.
    expect(page.locator("#grid .tile")).to_have_count(5, timeout=15_000)


def test_a_reply_from_before_a_sleep_does_not_pass_for_news(cast, open_as):
    match = start_smath(cast)
    page = open_as(cast.ben, "/learn/smath/")
    sockets, polls = [], []
    page.route_web_socket("**/ws/matches/**", lambda socket: sockets.append(socket))
    page.route("**/command/", lambda route: polls.append(route), times=1)
    page.goto(path_of(match))
    wait_until(lambda: page.wait_for_timeout(20) or (sockets and polls), "the first poll")
    stale = polls[0].fetch()
    sockets[0].send(stale.text())
    board.rack(page)
    playing.act(match, "lay", move=parse_move(OPENING))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    polls[0].fulfill(response=stale)
    expect(page.locator("#grid .tile")).to_have_count(5, timeout=15_000)


def test_a_move_whose_answer_is_lost_is_sent_again_and_played_once(cast, open_as):
    match = start_smath(cast)
    page = open_as(cast.ana, "/learn/smath/")
    page.route_web_socket("**/ws/matches/**", lambda socket: None)  # accepted, and then silent
    sent = []

    def lose_the_first_answer(route):
        command = json.loads(route.request.post_data)
        answer = route.fetch()
        if command["type"] == "lay":
            sent.append(command["id"])
        if command["type"] == "lay" and len(sent) == 1:
            route.abort()
        else:
            route.fulfill(response=answer)

    page.route("**/command/", lose_the_first_answer)
    page.goto(path_of(match))
    board.play_move(page, OPENING)
    board.expect_tiles(page, OPENING)
    expect(page.locator("#table.sending")).to_have_count(0)
    assert sent == [sent[0]] * 2
    assert match.turns.count() == 1


def test_a_double_tap_counts_once(cast, open_as):
    match = start_smath(cast)
    page = open_as(cast.ana, path_of(match))
    board.tap_move(page, "H8 across 2 × 6 =")
    board.piece(page, "10").dblclick()
    board.cell(page, "L8").dblclick()
    expect(page.locator("#line-text")).to_have_text("2 × 6 = 10")
    for _ in range(2):
        page.locator("#play").click()
        expect(page.locator("#feedback")).to_contain_text("The left side makes 12")
        expect(page.locator("#table.sending")).to_have_count(0)
    assert match.tries.count() == 1

    board.piece(page, "12").click()
    board.cell(page, "L8").click()
    page.locator("#play").dblclick()
    board.expect_tiles(page, OPENING)
    assert match.turns.count() == 1


def test_the_next_childs_card_opens_over_a_page_that_is_still_listening(cast, open_as):
    def answer_after_the_socket_has_closed(route):
        response = route.fetch(max_redirects=0)
        page.wait_for_timeout(2000)  # as when a whole class signs in
        route.fulfill(response=response)

    page = open_as(cast.ana, "/tablet/")
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text)))
    page.route("**/go/*", answer_after_the_socket_has_closed)
    for path, child in [(path_of(start_smath(cast)), cast.ben), ("/home/", cast.cleo)]:
        heard.clear()
        page.goto(path)
        wait_until(lambda: page.wait_for_timeout(20) or heard, "the socket's first message")
        page.mouse.click(1, 1)  # Chromium lets a page interrupt only soon after a touch
        page.goto(credentials.sign_in_path(child.user))
        expect(page.get_by_role("button", name=f"Not {child.given_name}?")).to_be_visible()
