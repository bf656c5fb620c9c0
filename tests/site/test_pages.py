import asyncio

import pytest
from asgiref.testing import ApplicationCommunicator
from channels.testing import HttpCommunicator
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

from classroom.site import pages


def echo(request):
    return HttpResponse(request.body)


urlpatterns = [path("echo", echo)]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture
def handler(monkeypatch, settings):
    """With one thread, and no middleware to tidy up after a request."""
    settings.MIDDLEWARE = []
    monkeypatch.setattr(pages, "THREADS", 1)
    return pages.PageHandler()


async def ask(handler, body=b""):
    request = HttpCommunicator(
        handler, "POST", "/echo", body, [(b"content-length", b"%d" % len(body))]
    )
    response = await request.get_response(timeout=30)
    await request.wait(timeout=30)
    return response["body"]


async def test_a_request_that_stalls_holds_no_thread(handler):
    stalled = ApplicationCommunicator(handler, {"type": "http", "method": "POST", "path": "/echo"})
    await stalled.send_input({"type": "http.request", "body": b"2 +", "more_body": True})
    await asyncio.sleep(0)
    assert await ask(handler, b"2 + 3") == b"2 + 3"
    await stalled.send_input({"type": "http.disconnect"})
    await stalled.wait(timeout=30)
    assert await stalled.receive_nothing()


async def test_a_request_inherits_nothing_from_the_last_on_its_thread(handler, monkeypatch):
    def move_to_sofia(request):
        before = timezone.get_current_timezone_name()
        timezone.activate("Europe/Sofia")
        return HttpResponse(before)

    monkeypatch.setattr(handler, "get_response", move_to_sofia)
    assert [await ask(handler), await ask(handler)] == [b"UTC", b"UTC"]
