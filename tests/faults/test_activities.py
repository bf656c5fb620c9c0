"""A round and a class game on a real server, through a full disk and a kill."""

import asyncio

import psutil
import pytest

from harness import schema
from harness.class_game_room import Room, moves_in
from harness.installation import Installation
from harness.round_child import RoundChild
from harness.services import wait_until


@pytest.mark.skipif(not psutil.LINUX, reason="limits another process's file size")
async def test_nothing_is_lost_or_doubled(tmp_path):
    with Installation(tmp_path) as site:
        schema.put_in(site)
        (held,) = site.call("harness.activities.hold_class_games", classes=1, children=3, rounds=3)
        server = site.serve()
        room, practising = Room(server.url, held), RoundChild(server.url, held["links"][0])
        await asyncio.gather(practising.sign_in(), *(screen.sit_down() for screen in room.screens))
        await practising.begin()
        (ana, ben, cleo), move = room.children, moves_in(room.preset, room.teacher.state)[0]

        space = server.popen.rlimit(psutil.RLIMIT_FSIZE)
        server.popen.rlimit(psutil.RLIMIT_FSIZE, (0, space[1]))
        practising.answer()
        sending = asyncio.gather(ana.hand_in(move), practising.send())
        await asyncio.to_thread(wait_until, lambda: ana.errors and practising.failures, "refusals")
        assert ana.errors[0]["code"] == "unavailable"
        server.popen.rlimit(psutil.RLIMIT_FSIZE, space)
        await sending

        practising.answer()
        sending = asyncio.gather(ben.hand_in(move), cleo.hand_in(move), practising.send())
        await asyncio.to_thread(wait_until, lambda: ben.acknowledged, "Ben's move")
        server.kill()
        await asyncio.to_thread(site.serve, port=server.port)
        await sending
        await practising.play(seconds_a_fact=0)
        await room.close_round()
        assert [found["count"] for found in room.teacher.state["findings"]["found"]] == [3]
        assert len(await room.next_round()) == len(room.screens)
        await asyncio.gather(room.leave(), practising.http.aclose())

        assert site.call("harness.activities.stored") == {
            "answers": practising.answered,
            "answers' evidence": practising.answered,
            "moves": 3,
            "moves' evidence": 3,
            "evidence not rated once": 0,
        }
