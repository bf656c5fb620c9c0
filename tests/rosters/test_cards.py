import io

from pypdf import PdfReader

from classroom.rosters import credentials
from classroom.rosters.services import classes, students
from tests.rosters.visiting import url


def print_cards(client, classroom, *children):
    return client.post(url("print_cards", classroom), {"chosen": [child.pk for child in children]})


def text_of(response):
    return "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(response.content)).pages)


def test_a_sheet_has_every_child_the_code_and_the_public_address(cast, client_of, settings):
    settings.PUBLIC_URL = "https://tiles.school.example"
    students.add_student(cast.teacher, cast.classroom, "Йоана", "Щерева")
    text = text_of(print_cards(client_of(cast.teacher), cast.classroom))
    assert all(name in text for name in ("Ana", "Digit", "Йоана", "Щерева"))
    assert (
        text.count(credentials.spaced_code(cast.classroom)) == text.count(settings.PUBLIC_URL) == 5
    )


def test_reprinting_one_card_keeps_its_credential(cast, client_of):
    before = credentials.sign_in_path(cast.ben.user)
    text = text_of(print_cards(client_of(cast.teacher), cast.classroom, cast.ben))
    cast.ben.user.refresh_from_db()
    assert ("Ben" in text, "Ana" in text) == (True, False)
    assert credentials.sign_in_path(cast.ben.user) == before


def test_names_stay_text_in_pages_cards_and_file_names(cast, client_of):
    classes.update_class(cast.teacher, cast.classroom.pk, name='../"3A"\r\nX: y')
    child = students.add_student(cast.teacher, cast.classroom, "<b>(Al&", "W" * 60)
    teacher = client_of(cast.teacher)
    sheet = print_cards(teacher, cast.classroom)
    assert sheet["Content-Disposition"] == 'attachment; filename="3A-X-y-cards.pdf"'
    assert "<b>(Al&" in text_of(sheet)
    assert "WW…" in text_of(sheet)
    for page in (
        teacher.get(url("class", cast.classroom)),
        teacher.get(url("links", cast.classroom)),
        client_of(child).get(url("tablet")),
    ):
        assert "&lt;b&gt;(Al&amp;" in page.text
        assert "<b>" not in page.text


def test_a_changed_address_is_warned_of_until_all_cards_are_reprinted(cast, client_of, settings):
    def warns():
        return "printed for http://10.0.0.5" in client.get(url("class", cast.classroom)).text

    client, settings.PUBLIC_URL = client_of(cast.teacher), "http://10.0.0.5"
    print_cards(client, cast.classroom)
    assert not warns()
    assert "Homes cannot reach" in client.get(url("links", cast.classroom)).text
    settings.PUBLIC_URL = "http://10.0.0.6"
    print_cards(client, cast.classroom, cast.ana)
    assert warns()
    print_cards(client, cast.classroom)
    assert not warns()


def test_small_cards_put_a_class_of_thirty_on_one_sheet(cast, client_of):
    for number in range(26):
        students.add_student(cast.teacher, cast.classroom, f"Child{number}")
    sheet = client_of(cast.teacher).post(url("print_cards", cast.classroom), {"small": ""})
    [page] = PdfReader(io.BytesIO(sheet.content)).pages
    text = page.extract_text()
    assert text.count(credentials.spaced_code(cast.classroom)) == 30
    assert cast.stranger.given_name not in text
