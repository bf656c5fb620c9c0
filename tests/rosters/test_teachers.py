import io
import re
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from classroom.rosters import credentials, selectors
from classroom.rosters.attempts import PASSWORDS, RESET_MAILS
from classroom.rosters.errors import RefusedError
from classroom.rosters.models import Invitation, User
from classroom.rosters.services import classes, teachers
from tests.cast import teacher_named
from tests.rosters.visiting import PASSWORD, sign_in, url, who

NEWCOMER = {"name": "Mr Ruler", "email": "Ruler@School.example", "password": PASSWORD}
RESET_LINK = re.compile(r"/password/[\w-]+")


@pytest.fixture
def teacher(cast):
    teachers.set_password(cast.teacher, PASSWORD)
    return cast.teacher


def test_only_the_set_up_link_creates_the_administrator_and_only_once(db, client, settings):
    settings.OPEN_SIGN_UP = True
    teacher_named("Ms Demo", is_demo=True)
    link = teachers.set_up_path()
    assert link == teachers.set_up_path()
    client.post(url("sign_up"), NEWCOMER)
    assert client.post(link[:-1], NEWCOMER).status_code == 404
    assert who(client) is None
    client.post(link, NEWCOMER)
    assert User.objects.get(email="ruler@school.example", is_administrator=True).pk == who(client)
    assert Client().get(link).status_code == 404
    assert teachers.set_up_path() is None


def test_an_invitation_makes_one_ordinary_teacher_and_survives_a_mistake(cast, client, client_of):
    page = client_of(cast.administrator).post(url("teachers"), {"note": "Ruler"}, follow=True)
    link = re.search(r"/invitation/[\w-]+", page.text)[0]
    stale = Invitation.objects.get()
    assert "already has" in client.post(link, NEWCOMER | {"email": cast.teacher.email}).text
    assert "too common" in client.post(link, NEWCOMER | {"password": "password"}).text
    client.post(link, NEWCOMER)
    assert not User.objects.get(pk=who(client)).is_administrator
    with pytest.raises(RefusedError, match="already been used"):
        teachers.accept_invitation(stale, **NEWCOMER | {"email": "second@school.example"})


def test_an_invitation_can_be_withdrawn_and_runs_out(cast, client, client_of, time_machine):
    withdrawn, kept = (teachers.invite(cast.administrator, note) for note in "ab")
    client_of(cast.administrator).post(url("withdraw_invitation", withdrawn))
    assert client.get(credentials.invitation_path(withdrawn)).status_code == 404
    assert client.get(credentials.invitation_path(kept)).status_code == 200
    time_machine.move_to(timedelta(days=15))
    assert client.get(credentials.invitation_path(kept)).status_code == 404


def test_sign_up_is_closed_unless_the_setting_opens_it(cast, client, settings):
    assert "by invitation" in client.post(url("sign_up"), NEWCOMER).text
    settings.OPEN_SIGN_UP = True
    client.post(url("sign_up"), NEWCOMER)
    assert User.objects.get(pk=who(client)).name == "Mr Ruler"


def test_a_locked_account_still_opens_on_a_known_device_where_the_lock_is_lifted(teacher):
    laptop, new_device = Client(), Client()
    sign_in(laptop, teacher)
    laptop.post(url("sign_out"))
    for _ in range(PASSWORDS.most):
        assert "do not match" in sign_in(Client(), teacher, "guess").text
    assert "Too many" in sign_in(new_device, teacher).text
    sign_in(laptop, teacher)
    assert "New devices are locked out" in laptop.get(url("classes")).text
    laptop.post(url("unlock_account"))
    sign_in(new_device, teacher)
    assert who(new_device) == teacher.pk


def test_a_known_device_has_its_own_limit_which_cools_off(teacher, cast, client, time_machine):
    sign_in(client, teacher)
    client.post(url("sign_out"))
    for _ in range(PASSWORDS.most):
        sign_in(client, teacher, "guess")
    assert "Too many" in sign_in(client, teacher).text
    assert "do not match" in sign_in(client, cast.colleague).text
    time_machine.move_to(timedelta(minutes=16))
    assert sign_in(client, teacher).status_code == 302


def test_a_mailed_link_resets_the_password_once_and_ends_other_logins(
    teacher,
    client,
    client_of,
    settings,
    mailoutbox,
    eager_tasks,
    django_capture_on_commit_callbacks,
):
    settings.MAIL_IS_SET_UP, settings.PUBLIC_URL = True, "http://tiles.school.example"
    User.objects.filter(pk=teacher.pk).update(name="O'Hara <b>\nBcc: x@y.example")
    elsewhere = client_of(teacher)
    with django_capture_on_commit_callbacks(execute=True):
        for email in ["nobody@school.example", *[teacher.email] * 5]:
            response = client.post(url("forgot_password"), {"email": email}, HTTP_HOST="x.example")
            assert response.url == url("sign_in")
    assert len(mailoutbox) == RESET_MAILS.most
    mail = mailoutbox[0]
    assert "O'Hara <b>" in mail.body
    assert "Hara" not in str(mail.message().items())
    link = RESET_LINK.search(mail.body)[0]
    assert settings.PUBLIC_URL + link in mail.body
    client.post(link, {"password": "nine nines 81"})
    assert (who(client), who(elsewhere)) == (teacher.pk, None)
    assert Client().get(link).status_code == 404


def test_mail_is_in_the_teachers_language_or_else_the_newest_classs(cast):
    classes.create_class(cast.teacher, name="Voles", language="bg")
    assert selectors.mail_language(cast.administrator) == "en"
    assert selectors.mail_language(cast.teacher) == "bg"
    cast.teacher.language = "es"
    assert selectors.mail_language(cast.teacher) == "es"


def test_without_mail_the_administrator_or_a_command_gives_the_link(cast, client, client_of):
    assert "sumtiles reset_password" in client.get(url("forgot_password")).text
    page = client_of(cast.administrator).post(url("teacher", cast.teacher))
    printed = io.StringIO()
    call_command("reset_password", cast.colleague.email, stdout=printed)
    for text, teacher in ((page.text, cast.teacher), (printed.getvalue(), cast.colleague)):
        Client().post(RESET_LINK.search(text)[0], {"password": PASSWORD})
        assert sign_in(Client(), teacher).status_code == 302
    with pytest.raises(CommandError, match="No teacher"):
        call_command("reset_password", "nobody@school.example")


def test_changing_a_password_needs_the_old_one_and_keeps_this_login(teacher, client_of):
    client, change = client_of(teacher), {"current": "guess", "password": "nine nines 81"}
    assert "do not match" in client.post(url("change_password"), change).text
    client.post(url("change_password"), change | {"current": PASSWORD})
    assert who(client) == teacher.pk
    assert sign_in(Client(), teacher, "nine nines 81").status_code == 302


def test_a_teacher_changes_name_and_language_but_takes_nobodys_email(cast, client_of):
    client = client_of(cast.teacher)
    details = {"name": "Sra. Ábaco", "email": cast.colleague.email, "language": "es"}
    assert "already has" in client.post(url("account"), details).text
    page = client.post(url("account"), details | {"email": "new@school.example"}, follow=True)
    assert '<html lang="es">' in page.text
    assert "Sra. Ábaco" in page.text


def test_a_removed_teacher_is_out_and_their_classes_have_a_new_owner(teacher, cast, client_of):
    client, administrator = client_of(teacher), client_of(cast.administrator)
    administrator.post(url("remove_teacher", teacher), {"heir": teacher.pk})
    assert who(client) == teacher.pk
    administrator.post(url("remove_teacher", teacher), {"heir": cast.outsider.pk})
    assert "do not match" in sign_in(Client(), teacher).text
    assert selectors.owned_class(cast.outsider, cast.classroom.pk)
    administrator.post(url("restore_teacher", teacher))
    assert who(client) is None
    assert sign_in(client, teacher).status_code == 302
    assert not selectors.taught_classes(teacher)


def test_an_administrator_always_remains(cast, client_of):
    root = client_of(cast.administrator)
    assert root.post(url("set_administrator", cast.administrator)).status_code == 404
    heir = {"heir": cast.teacher.pk}
    assert root.post(url("remove_teacher", cast.administrator), heir).status_code == 404
    root.post(url("set_administrator", cast.teacher), {"grant": ""})
    client_of(cast.teacher).post(url("set_administrator", cast.administrator))
    assert list(User.objects.filter(is_administrator=True)) == [cast.teacher]
