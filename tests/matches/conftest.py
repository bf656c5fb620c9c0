import pytest
from django.urls import reverse


@pytest.fixture
def send(client_of):
    """Posts a command as a person, and gives the reply."""
    clients = {}

    def post(person, match, message):
        if person not in clients:
            clients[person] = client_of(person)
        url = reverse("matches:command", args=[match.pk])
        response = clients[person].post(url, message, content_type="application/json")
        assert response.status_code == 200
        reply = response.json()
        assert reply["re"] == message["id"]
        return reply

    return post
