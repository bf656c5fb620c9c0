"""A number that no column can hold gives no 500, in any path, query string or form field."""

import json
import re
from copy import deepcopy
from html import unescape
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qsl, urljoin

import pytest
from django.db import transaction

from classroom.rosters.access import Who
from classroom.skills.services.rating import rate_backlog
from games.matches import replies
from games.matches.table import Visitor
from tests.access.test_every_route import PAGES, SOCKETS
from tests.matches import playing
from tests.sockets import socket_of

LONG = "9" * 20
ROOT = Path(__file__).parents[2]
# The names that views read from a request without a form, and those that forms declare.
READ_NAME = re.compile(
    r"""(?:GET|POST|data)(?:\.get(?:list)?\(|\[)"(\w+)"|fields\["(\w+)"\]"""
    r"""|^    (\w+) = [\w.]*Field\(""",
    re.MULTILINE,
)


def role_for(route):
    """One who gets in, so that on PostgreSQL these tests also run every page's queries."""
    if route.audience & {Who.ANYONE, Who.LINK_HOLDER}:
        return "the student"
    roles = ("the teacher", "the administrator", "the maths lead", "the student")
    return next(filter(route.admits, roles))


def paths_with_a_long_number(world, route):
    return [route.path(world.arguments(route) | {name: LONG}) for name in route.arguments]


def send(client, method, path, data=None):
    """Nothing is left changed. A fault is returned as its last line."""
    cookies = deepcopy(client.cookies)
    try:
        with transaction.atomic():
            response = getattr(client, method)(path, data)
            transaction.set_rollback(True)
    except Exception as error:
        return f"{method} {path}: {error!r}"
    finally:
        client.cookies = cookies
    return response


def faults(answers):
    return "\n".join(sorted({answer for answer in answers if isinstance(answer, str)}))


class Forms(HTMLParser):
    """Each form of a page, as its method, its addresses and values that would pass."""

    def __init__(self, page):
        super().__init__()
        self.found, self.select = [], None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.found.append((given.get("method", "get"), {given.get("action", "")}, {}))
        if not self.found:
            return
        _method, actions, fields = self.found[-1]
        actions.update(filter(None, [given.get("formaction")]))
        if tag == "select":
            self.select = given.get("name")
        elif tag == "option" and (self.select not in fields or "selected" in given):
            fields[self.select] = given.get("value", "")
        elif (name := given.get("name")) and (name not in fields or "checked" in given):
            fields[name] = given.get("value") or ("x" if "required" in given else "")


def test_no_path_takes_a_long_number(world):
    answers = [
        send(world.clients[role_for(route)], method, path)
        for route in PAGES
        for path in paths_with_a_long_number(world, route)
        for method in ("get", "post")
    ]
    assert faults(answers) == ""
    assert {answer.status_code for answer in answers} <= {404, 405}


def test_no_query_string_or_form_field_takes_a_long_number(cast, world):
    playing.play_to_end(playing.start(cast, options={"round_limit": 3}))
    rate_backlog()  # so that the reports have links to follow
    names = {
        "".join(groups)
        for package in ("classroom", "games", "puzzles")
        for source in (ROOT / package).rglob("*.py")
        if re.search("views|forms", str(source.relative_to(ROOT)))
        for groups in READ_NAME.findall(source.read_text())
    }
    assert {"chosen", "target", "months"} <= names
    answers, tried = [], set()
    for route in PAGES:
        client, path = world.clients[role_for(route)], route.path(world.arguments(route))
        answers += [send(client, how, path, dict.fromkeys(names, LONG)) for how in ("get", "post")]
        page = send(client, "get", path)
        if isinstance(page, str) or "html" not in page.get("Content-Type", ""):
            continue
        # One field at a time, since a form that fails on another may never use the number.
        for method, actions, fields in Forms(page.text).found:
            usual = {name: fields[name] for name in fields.keys() - {"csrfmiddlewaretoken", "once"}}
            for target in {urljoin(path, action) for action in actions}:
                for name in usual:
                    kind = re.sub(r"\d+", "", f"{method} {target} {name}")
                    if method != "dialog" and kind not in tried:
                        tried.add(kind)
                        answers.append(send(client, method, target, usual | {name: LONG}))
        for link, query in re.findall(r'href="([^"?]*)\?([^"#]+)', page.text):
            usual = dict(parse_qsl(unescape(query)))
            for name in usual:
                if (kind := re.sub(r"\d+", "", f"{urljoin(path, link)} {name}")) not in tried:
                    tried.add(kind)
                    answers.append(send(client, "get", urljoin(path, link), usual | {name: LONG}))
    assert len(tried) > 50
    assert faults(answers) == ""


@pytest.mark.parametrize("kind", ["lay", "swap", "pass", "hint", "sync", "resign", "challenge"])
def test_no_command_takes_a_long_number(cast, kind):
    """A socket and its HTTP twin both answer through `replies`."""
    match = playing.start(cast)
    for name in ("seat", "turn", "version", "announced", "step", "id"):
        message = playing.legal_command(match) | {"type": kind, name: int(LONG)}
        with transaction.atomic():
            assert json.loads(replies.answer(Visitor(cast.ana.user), match.pk, message))["type"]
            transaction.set_rollback(True)


@pytest.mark.django_db(transaction=True)
async def test_no_socket_takes_a_long_number(world):
    for route in SOCKETS:
        for path in paths_with_a_long_number(world, route):
            socket = await socket_of(None, path, client=world.clients[role_for(route)])
            assert not (await socket.connect(timeout=30))[0], path
            await socket.disconnect(timeout=30)
