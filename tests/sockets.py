"""Opens sockets on the real routing, origin check and session middleware."""

from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.conf import settings
from django.test import Client

from classroom.site import routing


async def socket_of(person, path, *, origin="http://testserver", client=None):
    """An unconnected communicator. Its test needs `transactional_db`."""
    client = client or Client()
    if person is not None:
        await sync_to_async(client.force_login)(getattr(person, "user", person))
    session = client.cookies.get(settings.SESSION_COOKIE_NAME)
    headers = [(b"host", b"testserver"), (b"origin", origin.encode())]
    if session:
        headers.append((b"cookie", f"{session.key}={session.value}".encode()))
    return WebsocketCommunicator(routing.sockets(), path, headers=headers)
