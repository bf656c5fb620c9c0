import json

import pytest
from channels.testing import WebsocketCommunicator
from hypothesis import example, given, settings
from hypothesis import strategies as st

from classroom.common import consumers, realtime


class Echo(consumers.GuardedConsumer):
    async def admit(self):
        return []

    async def received(self, message):
        await self.send_json(message)


class Visitor:
    is_authenticated = True
    pk = 7
    session_key = "abc"


@pytest.fixture
async def socket():
    communicator = WebsocketCommunicator(Echo.as_asgi(), "/")
    communicator.scope |= {"user": Visitor(), "session": Visitor()}
    assert (await communicator.connect(30))[0]
    yield communicator
    await communicator.disconnect()


async def test_a_number_too_large_for_an_id_is_turned_away():
    communicator = WebsocketCommunicator(Echo.as_asgi(), "/")
    route = {"kwargs": {"match_id": 10**20}}
    communicator.scope |= {"user": Visitor(), "session": Visitor(), "url_route": route}
    assert await communicator.connect(30) == (False, consumers.REVOKED)


async def close_code(socket):
    while (frame := await socket.receive_output(30))["type"] != "websocket.close":
        pass
    return frame["code"]


@pytest.mark.usefixtures("transactional_db")
class TestGuards:
    async def test_an_object_gets_through(self, socket):
        await socket.send_json_to({"face": "÷"})
        assert await socket.receive_json_from(30) == {"face": "÷"}

    async def test_an_oversized_message_closes_the_socket(self, socket):
        await socket.send_json_to({"text": "x" * consumers.LONGEST_MESSAGE})
        assert await close_code(socket) == consumers.UNREADABLE

    async def test_a_flood_closes_the_socket(self, socket):
        for _ in range(consumers.MESSAGE_BURST * 10):
            await socket.send_json_to({})
        assert await close_code(socket) == consumers.TOO_FAST

    async def test_revoking_a_user_closes_the_socket(self, socket):
        await consumers.in_database(realtime.close_user_sockets, Visitor.pk)
        assert await close_code(socket) == consumers.REVOKED

    async def test_ending_a_session_closes_the_socket(self, socket):
        await consumers.in_database(realtime.close_session_sockets, Visitor.session_key)
        assert await close_code(socket) == consumers.REVOKED


@settings(derandomize=True, deadline=None)
@given(st.text() | st.binary())
@example("[" * 5000)
@example('{"a": "\\ud800"}')
@example('{"a": NaN}')
@example('{"a": 1e999}')
@example('{"a": ' + "9" * 5000 + "}")
def test_any_text_is_refused_or_can_be_sent_back(text):
    message = consumers.read_object(text)
    assert message is None or json.dumps(message, ensure_ascii=False, allow_nan=False).encode()


def test_nul_never_reaches_the_database():
    assert consumers.read_object('{"id": "a\\u0000"}') is None
