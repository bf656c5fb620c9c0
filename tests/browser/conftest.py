"""A real Chromium against the real server and Celery workers, run in this process."""

import os
import threading
import time

import pytest
from celery.worker import state as worker_state
from django.conf import settings
from django.test import Client

from classroom.common.jobs import Queue
from classroom.site import webserver, workers
from classroom.site.celery import app
from harness.browsers import chromium
from tests.browser.pages import LAPTOP, watch_for_faults
from tests.cast import create_cast

# Playwright keeps an event loop in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

# Chromium draws its own toolbar as web pages for each context, which doubles a test's cost.
# The last five repeat Playwright's choices, since this flag replaces its own.
UNWANTED_FEATURES = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup InitialWebUI PreloadTopChromeWebUI
    WebUIReloadButton PaintHolding Translate HttpsUpgrades MediaRouter OptimizationHints
"""


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    features = f"--disable-features={','.join(UNWANTED_FEATURES.split())}"
    # No page lives long enough to repay optimising its scripts.
    arguments = [*quiet, features, "--js-flags=--no-opt --no-maglev"]
    return {**browser_type_launch_args, "executable_path": chromium(), "args": arguments}


@pytest.fixture(scope="session")
def running_server(django_db_setup):
    """Beat is left out, so that a test decides when a sweep runs."""
    listener = webserver.listen("127.0.0.1", 0)
    address = f"http://127.0.0.1:{listener.getsockname()[1]}"
    ready = threading.Event()
    server = webserver.WebServer(ready.set)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    assert ready.wait(30)
    workers.start_workers()
    yield address
    server.should_exit = True
    thread.join(10)


@pytest.fixture
def site(running_server, transactional_db):
    """The server's address, with an empty database."""
    yield running_server
    wait_for_idle_workers()


def wait_for_idle_workers():
    deadline = time.monotonic() + 60
    quiet_checks = 0
    while quiet_checks < 2 and time.monotonic() < deadline:
        with app.connection_for_write() as broker:
            for queue in Queue:
                broker.default_channel.queue_purge(queue.value)
        quiet_checks = 0 if worker_state.reserved_requests else quiet_checks + 1
        time.sleep(0.05)


@pytest.fixture
def cast(site):
    return create_cast()


@pytest.fixture
def open_as(site, browser):
    """Opens a path in a browser of its own, as a teacher, a student or nobody.

    A script error or a breach of the Content-Security-Policy fails the test.
    """
    contexts, faults = [], []

    def open_page(person, path, *, size=LAPTOP, **options):
        context = browser.new_context(base_url=site, viewport=size, **options)
        contexts.append(context)
        if person is not None:
            client = Client()
            client.force_login(getattr(person, "user", person))
            session = client.cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": site}])
        page = context.new_page()
        watch_for_faults(page, faults)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            page.unroute_all(behavior="ignoreErrors")  # or one still at work fails the next test
        context.close()
    assert faults == []
