import io

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from classroom.rosters import credentials
from classroom.site import secret, startup
from classroom.site.backups import archive
from tests.cast import create_cast


def test_adopting_a_new_key_ends_old_credentials_and_gives_working_ones(
    transactional_db, settings, client_of, tmp_path
):
    def card_works(path):
        return Client().get(path).get("Location") is not None

    settings.DATA = tmp_path
    cast = create_cast()
    startup.prepare()
    card, code = credentials.sign_in_path(cast.ana.user), credentials.class_code(cast.classroom)
    ben = client_of(cast.ben)
    with pytest.raises(CommandError, match="has not changed"):
        call_command("adopt_secret_key")
    assert card_works(card)

    settings.SECRET_KEY = "another key, quite as long as the one that was lost for good"
    with pytest.raises(CommandError, match="adopt_secret_key"):
        startup.prepare()
    call_command("adopt_secret_key", stdout=io.StringIO())
    startup.prepare()

    cast.classroom.refresh_from_db()
    assert credentials.class_with_code(credentials.class_code(cast.classroom)) == cast.classroom
    assert credentials.class_with_code(code) is None
    assert card_works(credentials.sign_in_path(cast.ana.user))
    assert not card_works(card)
    assert ben.get(reverse("assignments:home")).status_code == 302


def test_no_backup_is_made_with_a_key_that_is_not_the_schools(transactional_db, settings, tmp_path):
    startup.prepare()
    call_command("backup", tmp_path / "right.zip")
    assert archive.is_backup(tmp_path / "right.zip")
    settings.SECRET_KEY = "another key " * 5
    with pytest.raises(CommandError, match="another secret key"):
        call_command("backup", tmp_path / "wrong.zip")
    assert not (tmp_path / "wrong.zip").exists()


def test_a_key_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / secret.FILE_NAME).mkdir()
    with pytest.raises(ImproperlyConfigured, match=r"Cannot use .*secret-key"):
        secret.read_or_create(tmp_path)
