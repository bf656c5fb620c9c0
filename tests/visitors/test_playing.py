"""None of these tests may use the database, so any query on a visitor's way fails them."""

from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from games.visitors import crosswords
from games.visitors.choices import ages
from puzzles.kinds.crossword.showing import crossword_of


class Table:
    """A browser, which holds the game and sends it with every command."""

    def __init__(self, client, age=9, people=1):
        self.client, self.state = client, {}
        self.url = reverse("visitors:game_command", query={"age": age, "people": people})
        self.send("sync")

    def send(self, kind, **fields):
        usual = {"game": self.state.get("game"), "seat": self.state.get("to_move"), "turn": 0}
        message = {"type": kind, "id": "a", **usual, **fields}
        reply = self.client.post(self.url, message, content_type="application/json").json()
        self.state = reply if reply["type"] == "state" else self.state
        return reply

    def take_a_turn(self):
        if self.state["awaits_robot"]:
            return self.send("robot")
        move = self.send("hint", step=3)["move"]
        return self.send("lay", move=move) if move else self.send("pass")


@pytest.mark.parametrize("age", ages())
def test_every_age_has_a_game_a_round_and_a_puzzle(client, age):
    for play in ("1", "4", "round", "puzzle"):
        page = client.get(reverse("visitors:menu"), {"play": play, "age": age}, follow=True)
        assert page.status_code == 200
        assert reverse("visitors:for_teachers") in page.text
    assert set(client.cookies) <= {"csrftoken"}
    table = Table(client, age)
    assert table.state["to_move"] == 0
    assert table.state["first_square"]


@pytest.mark.parametrize(("age", "has_times"), [(7, False), (8, False), (9, True)])
def test_a_round_is_at_the_level_that_the_menu_showed(client, age, has_times):
    page = client.get(reverse("visitors:round"), {"age": age, "seed": "otters"})
    assert any("×" in each["faces"] for each in page.context["round"]["questions"]) == has_times


@pytest.mark.parametrize("age", [5, 9])
def test_a_game_against_the_robot_is_played_to_its_end(client, age):
    table = Table(client, age)
    while not table.state["result"]:
        assert table.take_a_turn()["type"] == "state"
    assert all(seat["score"] > 0 for seat in table.state["seats"])
    assert [seat["bot"] for seat in table.state["seats"]] == [False, True]


def test_four_people_take_turns_and_each_rack_waits_under_its_cover(client):
    table = Table(client, people=4)
    assert [seat["name"] for seat in table.state["seats"]] == ["Fox", "Frog", "Owl", "Turtle"]
    for seat in range(4):
        assert (table.state["to_move"], table.state["you"]["rack"]) == (seat, None)
        assert len(table.send("uncover")["rack"]) == 10
        table.take_a_turn()
    assert table.send("pass", seat=2)["reason"] == "not_your_turn"


def test_a_command_sent_twice_has_one_effect(client):
    table = Table(client)
    before, faces = table.state["game"], table.state["you"]["rack"][:4]
    first, second = (table.send("swap", game=before, seat=0, faces=faces) for _ in range(2))
    assert first | {"game": ""} == second | {"game": ""}


def test_a_false_line_gets_its_help(client):
    table = Table(client)
    move = table.send("hint", step=3)["move"]
    while not any(face.startswith("_") for face in move["tiles"].values()):
        table = Table(client)
        move = table.send("hint", step=3)["move"]
    wrong = {at: "_143" if face[0] == "_" else face for at, face in move["tiles"].items()}
    reply = table.send("lay", move=move | {"tiles": wrong})
    assert reply["type"] == "refused"
    assert reply["help"]


def test_the_robots_rack_and_turn_are_its_own(client):
    table = Table(client)
    assert table.send("uncover", seat=1)["code"] == "bad_message"
    assert table.send("robot")["version"] == 0


@pytest.mark.parametrize("body", ["", "[]", '{"type": "lay"}', '{"game": {"a": 1}}'])
def test_an_unreadable_command_is_told_so(client, body):
    for url in (Table(client).url, reverse("visitors:puzzle_command")):
        assert client.post(url, body, content_type="application/json").json()["type"] == "error"


def test_a_game_lasts_a_day_and_cannot_be_altered(client):
    table = Table(client)
    assert table.send("sync", game="x" + table.state["game"][1:])["code"] == "expired"
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert table.send("sync")["code"] == "expired"


def test_a_puzzle_and_a_round_outlast_a_reload_and_the_puzzle_is_judged(client):
    for name in ("round", "puzzle"):
        address = client.get(reverse(f"visitors:{name}"), {"age": 9}).url
        assert client.get(address).context[name] == client.get(address).context[name]
    *_, content = crosswords.unsealed(parse_qs(urlsplit(address).query)["is"][0])
    right = {str(at): face for at, face in crossword_of(content).solution.items()}
    (decoy,) = set(content.rack) - set(right.values())
    url = client.get(address).context["puzzle"]["command"]

    def send(**message):
        return client.post(url, message, content_type="application/json").json()

    assert send(type="lay", move={"tiles": right | {min(right): decoy}})["type"] == "refused"
    assert send(type="hint", step=99)["hint"]["faces"]
    assert send(type="lay", move={"tiles": right})["stars"] == 3
    assert send(type="answer")["ending"]["move"]["tiles"] == right


@pytest.mark.parametrize("name", ["game", "round", "puzzle"])
@pytest.mark.parametrize("age", ["", "4", "13", "9" * 5000, "٩"])
def test_an_age_that_is_not_offered_leads_back_to_the_choice(client, name, age):
    assert client.get(reverse(f"visitors:{name}"), {"age": age}).url == reverse("visitors:menu")
