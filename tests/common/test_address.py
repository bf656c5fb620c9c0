import pytest

from classroom.common import address


@pytest.fixture(autouse=True)
def laptop(settings, tmp_path, monkeypatch):
    settings.DATA = tmp_path
    monkeypatch.setattr(address, "room_hosts", lambda: ["192.0.2.7"])


def test_a_teacher_on_localhost_prints_the_address_of_the_room(rf):
    address.record_listener("0.0.0.0", 8123)
    assert address.public_base(rf.get("/", HTTP_HOST="localhost:8123")) == "http://192.0.2.7:8123"


def test_a_teacher_on_another_device_prints_the_address_that_reached_the_server(rf):
    address.record_listener("0.0.0.0", 8123)
    request = rf.get("/", HTTP_HOST="laptop.local:8123")
    assert address.public_base(request) == "http://laptop.local:8123"


def test_without_a_request_the_address_is_where_the_server_listens():
    address.record_listener("::1", 8123)
    assert address.public_base() == "http://[::1]:8123"


def test_the_setting_wins(rf, settings):
    settings.PUBLIC_URL = "https://maths.school.example"
    assert address.public_base(rf.get("/")) == "https://maths.school.example"


@pytest.mark.parametrize(
    "host", ["localhost", "127.0.0.1", "[::1]", "192.168.1.4", "laptop", "laptop.local"]
)
def test_homes_cannot_reach_a_local_address(host):
    assert not address.homes_can_reach(f"http://{host}:8000")


def test_homes_can_reach_a_public_name():
    assert address.homes_can_reach("https://maths.school.example")
