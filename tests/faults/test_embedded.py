import asyncio

import psutil
import pytest

from harness import schema
from harness.installation import Installation
from tests.faults.lesson import table_on, turn_that_fails_at_first


@pytest.fixture
def site(tmp_path):
    with Installation(tmp_path) as site:
        schema.put_in(site)
        yield site


async def test_killing_the_server_while_a_bot_is_to_move_loses_nothing(site):
    server = site.serve()
    async with table_on(site, server, server, bot=True) as (ana, ben):
        await ana.take_turn()
        await ben.until(lambda: ben.is_awaited)
        await ben.submit(ben.choose())
        server.kill()
        await asyncio.to_thread(site.serve, port=server.port)
    assert ana.disconnections > 0


@pytest.mark.skipif(not psutil.LINUX, reason="limits another process's file size")
async def test_a_full_disk_gives_a_calm_message_and_the_move_is_kept_once_there_is_room(site):
    server = site.serve()
    async with table_on(site, server, server) as (ana, ben):
        await ana.take_turn()
        room = server.popen.rlimit(psutil.RLIMIT_FSIZE)
        server.popen.rlimit(psutil.RLIMIT_FSIZE, (0, room[1]))
        turn = await turn_that_fails_at_first(ben)
        assert ben.state["turn"] == 1
        server.popen.rlimit(psutil.RLIMIT_FSIZE, room)
        await turn
