import asyncio
import threading

import pytest
from asgiref.testing import ApplicationCommunicator
from channels.testing import HttpCommunicator
from django.http import HttpResponse
from django.urls import path
from django.utils import timezone

from classroom.site import pages


def echo(request):
    return HttpResponse(request.body)


def cookies(request):
    return HttpResponse(",".join(request.COOKIES))


urlpatterns = [path("echo", echo), path("health", cookies), path("ready", cookies)]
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


@pytest.fixture
def stuck(handler):
    """Holds the one thread for pages until it is set."""
    release = threading.Event()
    handler._threads.submit(release.wait)
    yield release
    release.set()


async def test_a_body_over_the_limit_is_refused_before_its_end(handler):
    upload = ApplicationCommunicator(handler, {"type": "http", "method": "POST", "path": "/echo"})
    for part in (b"x" * pages.LARGEST_BODY, b"x"):
        await upload.send_input({"type": "http.request", "body": part, "more_body": True})
    assert (await upload.receive_output(30))["status"] == 413
    assert b"larger than 10 MB" in (await upload.receive_output(30))["body"]
    await upload.wait(timeout=30)


@pytest.mark.parametrize("probe", pages.PROBES)
async def test_a_probe_waits_for_no_page_and_looks_up_no_login(handler, stuck, probe):
    request = HttpCommunicator(handler, "GET", probe, headers=[(b"cookie", b"sessionid=abc")])
    response = await request.get_response(timeout=30)
    await request.wait(timeout=30)
    assert (response["status"], response["body"]) == (200, b"")


@pytest.mark.parametrize(("method", "is_served"), [("GET", False), ("POST", True)])
async def test_a_page_that_nobody_awaits_is_dropped_but_a_form_is_not(
    handler, stuck, method, is_served
):
    request = ApplicationCommunicator(handler, {"type": "http", "method": method, "path": "/echo"})
    await request.send_input({"type": "http.request"})
    await request.send_input({"type": "http.disconnect"})
    while not request.input_queue.empty():  # noqa: ASYNC110
        await asyncio.sleep(0)
    stuck.set()
    await request.wait(timeout=30)
    assert request.output_queue.empty() is not is_served
