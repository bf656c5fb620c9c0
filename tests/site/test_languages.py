"""The product in Spanish and Bulgarian. The catalogues themselves are checked by scripts/lint."""

from copy import deepcopy
from datetime import UTC, datetime
from pprint import pformat

import pytest
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import formats, translation

from classroom.privacy.tasks import mail_warning
from classroom.rosters.access import Who
from classroom.rosters.models import Classroom, Student, User
from classroom.rosters.tasks import mail_password_link
from classroom.skills.services.rating import rate_backlog
from games.engine.notation import parse_move
from scripts import catalogues
from tests.access.test_every_route import PAGES
from tests.access.world import build_world
from tests.browser.tables import start_smath
from tests.matches import playing
from tests.site.reading import Page, not_bulgarian, text_of

READERS = ("the student", "the teacher", "the administrator", "nobody")


def names_in_database():
    rows = [
        *User.objects.values_list("name"),
        *Student.objects.values_list("given_name", "family_name"),
        *Classroom.objects.values_list("name"),
    ]
    return " ".join(name for row in rows for name in row) + " Pairs"


@pytest.fixture
def bulgarian_school(cast, client_of, settings):
    settings.OPEN_SIGN_UP = True
    Classroom.objects.update(language="bg")
    cast.classroom.refresh_from_db()
    match = start_smath(cast, options={"round_limit": 1})
    for line in ("H8 across 2 × 6 = 10", "H8 across 12 ?÷ 2 = 10", "H8 across 2 × 6 = 12"):
        playing.act(match, "lay", move=parse_move(line), command_id=line)
    rate_backlog()
    world = build_world(cast, client_of)
    Classroom.objects.update(preset="brackets")
    User.objects.filter(role=User.Role.STUDENT).update(language="bg")
    for client in world.clients.values():
        client.defaults["HTTP_ACCEPT_LANGUAGE"] = "bg-BG,bg;q=0.9"
    return world


def answers(world, role):
    """Every route's page, and what it says to an empty form. Nothing is left changed."""
    client = world.clients[role]
    for route in PAGES:
        if not route.admits(role) or (Who.LINK_HOLDER in route.audience and role != "nobody"):
            continue
        for send, data in ((client.get, {}), (client.post, {"unknown": "field"})):
            cookies = deepcopy(client.cookies)
            with transaction.atomic():
                response = send(route.path(world.arguments(route)), data, follow=True)
                transaction.set_rollback(True)
            client.cookies = cookies
            if any(kind in response.get("Content-Type", "") for kind in ("html", "pdf")):
                yield route.name, response


@pytest.mark.parametrize("role", READERS)
def test_no_bulgarian_page_has_english_words_foreign_signs_or_unreadable_numbers(
    bulgarian_school, role
):
    names, faults, read = names_in_database(), {}, set()
    for name, response in answers(bulgarian_school, role):
        found = not_bulgarian(text_of(response), names)
        if "html" in response["Content-Type"]:
            found |= {*Page(response.content.decode()).localised_numbers}
        if found:
            faults[name] = found
        if response.status_code == 200:
            read.add(name)
    assert not faults, pformat(faults)
    assert len(read) >= 10


def test_the_crawl_notices_what_it_looks_for():
    page = Page('<p title="Hint">7 × 8 Ana <code>serve</code></p><circle cx="1,5" cy="1.5"/>')
    assert not_bulgarian(" ".join(page.texts), "Ana") == {"Hint", "×"}
    assert page.localised_numbers == ["1,5"]


@pytest.mark.parametrize("send", [mail_password_link, mail_warning])
def test_mail_is_in_the_language_of_the_teachers_class(cast, mailoutbox, settings, send):
    settings.PUBLIC_URL = "https://sumtiles.school.example"
    Classroom.objects.update(language="bg")
    send(cast.teacher.pk)
    [mail] = mailoutbox
    assert not_bulgarian(f"{mail.subject} {mail.body}", cast.teacher.name) == set()


@pytest.mark.parametrize(
    ("asked", "title"),
    [("es", "Los datos de tu hijo"), ("bg", "Данните на Вашето дете"), ("xx", "Your child's data")],
)
def test_the_notice_for_families_opens_in_the_language_asked_for(db, client, asked, title):
    assert title in text_of(client.get(reverse("privacy:notice"), {"language": asked}))


def test_every_language_on_offer_has_a_compiled_catalogue():
    compiled = (catalogues.ROOT / catalogues.LOCALE).glob("*/LC_MESSAGES/django.mo")
    assert {"en"} | {path.parents[1].name for path in compiled} == dict(settings.LANGUAGES).keys()


@pytest.mark.parametrize(
    ("language", "name", "written"),
    [
        ("bg", "DATE_FORMAT", "5 март 2026\xa0г."),
        ("bg", "DATETIME_FORMAT", "5 март 2026\xa0г., 14:30"),
        ("bg", "SHORT_DATETIME_FORMAT", "05.03.2026\xa0г., 14:30"),
        ("bg", "YEAR_MONTH_FORMAT", "март 2026\xa0г."),
        ("bg", "MONTH_DAY_FORMAT", "5 март"),
        ("bg", "D", "чт"),
        ("es", "DATETIME_FORMAT", "5 de marzo de 2026 a las 14:30"),
        ("es", "SHORT_DATE_FORMAT", "05/03/2026"),
    ],
)
def test_dates_are_written_as_the_locale_writes_them(language, name, written):
    with translation.override(language):
        assert formats.date_format(datetime(2026, 3, 5, 14, 30, tzinfo=UTC), name) == written


@pytest.mark.parametrize("language", ["es", "bg"])
def test_weeks_start_on_monday(language):
    assert formats.get_format("FIRST_DAY_OF_WEEK", language) == 1


def test_djangos_password_errors_are_in_bulgarian():
    with translation.override("bg"), pytest.raises(ValidationError) as refusal:
        validate_password("1234")
    assert len(refusal.value.messages) == 3
    assert not_bulgarian(" ".join(refusal.value.messages)) == set()


@pytest.mark.parametrize(
    ("language", "words"),
    [("es", ["puntos", "punto", "puntos", "puntos"]), ("bg", ["точки", "точка", "точки", "точки"])],
)
def test_only_one_takes_the_singular(language, words):
    with translation.override(language):
        forms = [
            translation.ngettext("%(count)s point", "%(count)s points", count)
            for count in (0, 1, 2, 1_000_000)
        ]
    assert [form.split()[1] for form in forms] == words
