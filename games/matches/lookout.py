"""Looks after all of one process's match sockets with two queries every few seconds."""

import asyncio
import logging
import math
from typing import Protocol

from django.db import Error

from classroom.common.consumers import in_database
from games.matches.models import Match
from games.matches.services import presence

logger = logging.getLogger(__name__)


class Socket(Protocol):
    match_id: int
    version: int

    @property
    def seat_ids(self) -> list[int]: ...

    async def fell_behind(self) -> None: ...


class Lookout:
    """It keeps their seats marked as present, and wakes any socket that has missed a change."""

    def __init__(self) -> None:
        self._sockets: set[Socket] = set()
        self._task: asyncio.Task[None] | None = None

    def add(self, socket: Socket) -> None:
        self._sockets.add(socket)
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._keep_watch())

    def remove(self, socket: Socket) -> list[int]:
        """Returns its seats that have no other socket here."""
        self._sockets.discard(socket)
        if self._task and not self._sockets:
            self._task.cancel()
            self._task = None
        return list(set(socket.seat_ids) - self._seat_ids())

    async def look(self) -> None:
        match_ids = {socket.match_id for socket in self._sockets}
        versions = await in_database(_check_in, match_ids, self._seat_ids())
        for socket in list(self._sockets):
            # A match that is gone counts as changed: the socket then finds that out, and closes.
            latest = versions.get(socket.match_id, math.inf)
            if socket.match_id in match_ids and socket.version < latest:
                await socket.fell_behind()

    async def _keep_watch(self) -> None:
        while True:
            await asyncio.sleep(presence.RENEW_EVERY.total_seconds())
            try:
                await self.look()
            except Error as error:
                logger.warning("Open matches could not be checked: %s", type(error).__name__)
            except Exception:
                logger.exception("A socket could not be brought up to date")

    def _seat_ids(self) -> set[int]:
        return {seat_id for socket in self._sockets for seat_id in socket.seat_ids}


def _check_in(match_ids: set[int], seat_ids: set[int]) -> dict[int, int]:
    versions = dict(Match.objects.filter(pk__in=match_ids).values_list("pk", "version"))
    if seat_ids:
        presence.renew(seat_ids)
    return versions


lookout = Lookout()
