"""Every route and socket, crossed with every role."""

import re
from copy import deepcopy
from dataclasses import dataclass

import pytest
from django.db import transaction
from django.urls import get_resolver, reverse

from classroom.rosters.access import Who, audience_of
from classroom.site.routing import socket_routes
from tests.access.world import ROLES
from tests.sockets import socket_of

ARGUMENT = re.compile(r"<(?:\w+:)?(\w+)>")

PUBLIC = {
    "home",
    "health",
    "ready",
    "openid:start",
    "openid:back",
    "privacy:notice",
    "rosters:welcome",
    "rosters:sign_in",
    "rosters:sign_out",
    "rosters:sign_up",
    "rosters:forgot_password",
    "visitors:for_teachers",
    "visitors:game",
    "visitors:game_command",
    "visitors:menu",
    "visitors:puzzle",
    "visitors:puzzle_command",
    "visitors:round",
}
# It only takes an id off the list in the visitor's own session.
NAMES_NOTHING_STORED = {"rosters:tablet_leave"}
# A teacher opens these for a trial of their own, never for a child's attempt.
OWN_ATTEMPT_ONLY = {"puzzles:attempt", "puzzles:command"}
# Once there is an administrator, even the right link is refused.
SPENT = {"rosters:set_up"}


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str
    audience: frozenset

    @property
    def arguments(self):
        return ARGUMENT.findall(self.pattern)

    def path(self, arguments):
        return "/" + ARGUMENT.sub(lambda match: str(arguments[match[1]]), self.pattern)

    def admits(self, role):
        if self.name in SPENT:
            return False
        audience = {Who.THE_STUDENT} if self.name in OWN_ATTEMPT_ONLY else self.audience
        return bool(audience & ROLES[role]) or Who.LINK_HOLDER in audience


def walk(patterns, prefix="", namespace=""):
    for entry in patterns:
        pattern = prefix + str(entry.pattern)
        if hasattr(entry, "url_patterns"):
            inner = f"{entry.namespace}:" if entry.namespace else namespace
            yield from walk(entry.url_patterns, pattern, inner)
        else:
            handler = getattr(entry.callback, "consumer_class", entry.callback)
            yield Route(namespace + (entry.name or pattern), pattern, audience_of(handler))


PAGES = list(walk(get_resolver().url_patterns))
SOCKETS = list(walk(socket_routes))


def gets_in(client, path):
    """Whether GET or POST is answered with anything but a refusal. Nothing is left changed."""
    for request in (client.get, client.post):
        cookies = deepcopy(client.cookies)
        with transaction.atomic():
            response = request(path)
            transaction.set_rollback(True)
        client.cookies = cookies
        to_sign_in = response.get("Location", "").startswith(f"{reverse('rosters:welcome')}?next=")
        if not to_sign_in and response.status_code not in (403, 404, 405, 410):
            return True
    return False


def test_every_route_states_who_may_use_it():
    routes = PAGES + SOCKETS
    assert [route.name for route in routes if not route.audience] == []
    assert {route.name for route in routes if Who.ANYONE in route.audience} == PUBLIC


def test_a_route_that_names_a_record_is_never_open_to_a_whole_role():
    too_wide = {
        route.name
        for route in PAGES + SOCKETS
        if any(name.endswith("_id") for name in route.arguments)
        and route.audience & {Who.ANYONE, Who.ANY_STUDENT, Who.ANY_TEACHER}
    }
    assert too_wide == NAMES_NOTHING_STORED


@pytest.mark.parametrize("role", ROLES)
def test_each_page_admits_its_audience_and_nobody_else(world, role):
    client = world.clients[role]
    found = {route.name: gets_in(client, route.path(world.arguments(route))) for route in PAGES}
    assert found == {route.name: route.admits(role) for route in PAGES}


def test_a_secret_link_opens_nothing_but_its_own_route(world):
    client, opened = world.clients["the teacher"], set()
    for route in PAGES:
        if Who.LINK_HOLDER in route.audience:
            own = world.secrets[route.name]
            altered = own[:-1] + ("2" if own[-1] != "2" else "3")
            for secret in {*world.secrets.values(), altered} - {own}:
                arguments = world.arguments(route) | {"token": secret, "code": secret}
                if gets_in(client, route.path(arguments)):
                    opened.add(route.name)
    # This path takes any invitation, and gives no more than the invitation's own path does.
    assert opened == {"rosters:set_up"}


@pytest.mark.django_db(transaction=True)
async def test_each_socket_admits_its_audience_from_its_own_origin_only(world):
    async def connects(route, role, **options):
        path = route.path(world.arguments(route))
        socket = await socket_of(None, path, client=world.clients[role], **options)
        connected, _ = await socket.connect(timeout=30)
        await socket.disconnect(timeout=30)
        return connected

    for route in SOCKETS:
        found = {role: await connects(route, role) for role in ROLES}
        assert found == {role: route.admits(role) for role in ROLES}, route.name
        for role in ROLES:
            assert not await connects(route, role, origin="https://elsewhere.example")
