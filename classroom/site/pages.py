"""Serves Django's pages from a pool of lasting threads."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import IO, Any, TypeVar

from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpResponseBase

T = TypeVar("T")

THREADS = 16


class PageHandler(ASGIHandler):
    """Runs the middleware and the view in one call on one thread.

    Django's own handler starts a thread for each request, which must open its own database
    connection, and goes back and forth between that thread and the loop on the way to the view.
    A slow tablet still holds no thread here: the loop reads the request and writes the response.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="pages")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            response = await self._in_thread(self._respond, scope, body)
            try:
                await self.send_response(response, send)
            finally:
                await self._in_thread(response.close)

    async def _in_thread(self, function: Callable[..., T], *args: Any) -> T:
        # An empty context, so that no request inherits the language or time zone of the last.
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, Context().run, function, *args)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        request_started.send(sender=type(self), scope=scope)
        try:
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            return response
        finally:
            close_old_connections()  # `response.close` may run on another thread
