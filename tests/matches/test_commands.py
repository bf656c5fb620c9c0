"""Bad messages. FUZZ_EXAMPLES makes the search longer."""

import json
import os

import pytest
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from classroom.common.consumers import read_object
from games.matches import replies
from games.matches.commands import FIELDS
from games.matches.replay import replay_for
from games.matches.table import Visitor, open_table
from tests.matches.playing import fresh, play_turn, start, state_of

REPLIES = {"ok", "error", "state", "preview", "refused", "hint", "rack"}

junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=6,
)


def mostly(plausible):
    return st.integers(0, 14).flatmap(lambda roll: junk if roll == 14 else plausible)


def messages(rack, turn):
    near = st.builds("{}{}".format, st.sampled_from("GHIJKL"), st.integers(7, 11))
    squares = near | near | st.sampled_from(["A0", "Z999", "O15", "h8", "H８"])
    faces = st.sampled_from([*rack, "=", "=", "?", "?=", "?13", "?÷", "007", "x", "(", ""])
    ways = st.sampled_from(["across", "down", None])
    rows = st.builds(
        lambda column, laid: {f"{column}{8 + n}": face for n, face in enumerate(laid, start=1)},
        st.sampled_from("HIJ"),
        st.lists(faces, max_size=6),
    )
    move = st.fixed_dictionaries(
        {"tiles": mostly(rows | st.dictionaries(squares, mostly(faces), max_size=5))},
        optional={
            "brackets": mostly(st.lists(mostly(st.tuples(ways, squares, squares)), max_size=3)),
            "direction": mostly(ways),
        },
    )
    small = mostly(st.integers(1, 3))
    return st.fixed_dictionaries(
        {
            "type": mostly(st.sampled_from(["lay", "preview"]) | st.sampled_from(list(FIELDS))),
            "id": mostly(st.text(min_size=1, max_size=5)),
            "seat": mostly(st.sampled_from([0, 0, 0, 0, 1, 2])),
            "turn": mostly(st.just(turn)),
            "move": mostly(move),
            "faces": mostly(st.lists(faces, max_size=4)),
            "step": small,
            "factor": small,
        },
        optional={"announced": small, "version": small, "moves": small},
    )


@pytest.mark.parametrize(
    ("game", "options"), [("smath", {}), ("smath", {"challenges": True}), ("sequence", {})]
)
def test_no_message_crashes_the_server_or_spoils_the_match(cast, game, options):
    match = start(cast, game=game, preset="box", options=options)
    while fresh(match).turn < 2 or fresh(match).awaited != [0]:
        play_turn(match)
    visitors = st.sampled_from([Visitor(cast.ana.user)] * 4 + [Visitor(cast.teacher)])

    @settings(
        max_examples=int(os.environ.get("FUZZ_EXAMPLES", "40")),
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(visitors, messages(state_of(match).players[0].rack, fresh(match).turn))
    def answer(visitor, message):
        with transaction.atomic():
            read = read_object(json.dumps(message)) or {}
            reply = json.loads(replies.answer(visitor, match.pk, read))
            assert reply["type"] in REPLIES
            if reply["type"] in ("ok", "refused"):
                assert replay_for(visitor, open_table(visitor, match.pk))["turns"]
            transaction.set_rollback(True)

    answer()


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"\xff\xfe",
        b"[" * 5000,
        b'{"type": "sync"}',
        b'{"type": ["sync"], "id": "a"}',
        b'{"type": "sync", "id": "\\ud800"}',
        b'{"type": "sync", "id": "a", "moves": -1}',
        b'{"type": "pass", "id": "a", "seat": false, "turn": 0}',
        b'{"type": "pass", "id": "a", "seat": 0, "turn": 0.0}',
        b'{"type": "pass", "id": "%s", "seat": 0, "turn": 0}' % (b"a" * 41),
        b'{"type": "swap", "id": "a", "seat": 0, "turn": 0, "faces": "123"}',
        b'{"type": "hint", "id": "a", "seat": 0, "turn": 0, "step": 4}',
        b'{"type": "lay", "id": "a", "seat": 0, "turn": 0, "move": {"tiles": {"H8": 1}}}',
        b'{"type": "last_round", "id": "a", "seat": 0, "turn": 0}',
    ],
    ids=lambda body: repr(body[:70]),
)
def test_an_unreadable_command_gets_a_plain_error_and_changes_nothing(cast, client_of, body):
    match = start(cast)
    url = reverse("matches:command", args=[match.pk])
    reply = client_of(cast.ana).post(url, body, content_type="application/json").json()
    assert (reply["code"], fresh(match).version) == ("bad_message", match.version)
