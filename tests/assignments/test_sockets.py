import asyncio

import pytest
from asgiref.sync import sync_to_async

from classroom.assignments import consumers, news
from tests.assignments.setting import seat, set_game
from tests.matches.playing import play_turn
from tests.sockets import socket_of

pytestmark = pytest.mark.django_db(transaction=True)
CHANGED = {"type": "changed"}


async def listening(person, path):
    socket = await socket_of(person, path)
    assert (await socket.connect(30))[0]
    assert await socket.receive_json_from(30) == CHANGED
    return socket


async def test_a_burst_of_changes_is_one_message(cast, monkeypatch):
    pause_may_end, sleep = asyncio.Event(), asyncio.sleep

    async def held_pause(seconds):
        await (pause_may_end.wait() if seconds == consumers.QUIET_SECONDS else sleep(seconds))

    monkeypatch.setattr(asyncio, "sleep", held_pause)
    socket = await listening(cast.teacher, f"/ws/classes/{cast.classroom.pk}/live/")
    for _ in range(15):
        await sync_to_async(news.tell_teachers)(cast.classroom.pk)
    assert await socket.receive_nothing(0.2)
    pause_may_end.set()
    assert await socket.receive_json_from(30) == CHANGED
    assert await socket.receive_nothing()
    await socket.disconnect()


async def test_many_live_views_on_one_process_each_wait_longer(cast):
    path = f"/ws/classes/{cast.classroom.pk}/live/"
    sockets = [await listening(cast.teacher, path) for _ in range(6)]
    assert consumers.LiveConsumer().quiet_seconds() == 3
    for socket in sockets:
        await socket.disconnect()
    assert consumers.LiveConsumer().quiet_seconds() == 1


async def test_a_move_is_heard_by_the_teacher_and_its_players_only(cast, monkeypatch):
    monkeypatch.setattr(consumers, "QUIET_SECONDS", 0)
    [match] = await sync_to_async(lambda: seat(cast, set_game(cast), cast.ana, cast.ben))()
    teacher = await listening(cast.teacher, f"/ws/classes/{cast.classroom.pk}/live/")
    player, classmate = [await listening(child, "/ws/home/") for child in (cast.ana, cast.dev)]
    await sync_to_async(play_turn)(match)
    assert await teacher.receive_json_from(30) == await player.receive_json_from(30) == CHANGED
    assert await classmate.receive_nothing()
    for socket in (teacher, player, classmate):
        await socket.disconnect()


async def test_each_socket_turns_the_wrong_people_away(cast):
    live = f"/ws/classes/{cast.classroom.pk}/live/"
    for person, path in [(cast.outsider, live), (cast.ana, live), (cast.teacher, "/ws/home/")]:
        socket = await socket_of(person, path)
        assert not (await socket.connect(30))[0]
        await socket.disconnect()
