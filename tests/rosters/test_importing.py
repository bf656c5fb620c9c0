import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import OperationalError

from classroom.rosters import selectors
from classroom.rosters.importing import Child
from classroom.rosters.models import Student
from classroom.rosters.services import classes, imports, students
from tests.rosters.reading import LISTS
from tests.rosters.visiting import url

EXPECTED = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))


def command(*arguments):
    printed = io.StringIO()
    call_command("import_roster", *map(str, arguments), stdout=printed, stderr=io.StringIO())
    return printed.getvalue()


def full_names(classroom):
    return sorted(enrolment.student.full_name for enrolment in selectors.roster(classroom))


@pytest.fixture
def empty(cast):
    return classes.create_class(cast.teacher, name="3B")


@pytest.mark.parametrize("name", EXPECTED)
def test_a_dry_run_prints_the_expected_list_without_a_database(name):
    if isinstance(EXPECTED[name], str):
        with pytest.raises(CommandError, match=EXPECTED[name].removeprefix("refused: ")):
            command(LISTS / name, "--dry-run", "--json")
    else:
        assert json.loads(command(LISTS / name, "--dry-run", "--json")) == EXPECTED[name]


def test_the_command_says_which_flag_answers_a_question(tmp_path):
    file = tmp_path / "list.txt"
    file.write_text("Okafor,Maya")
    with pytest.raises(CommandError, match="order=family-first"):
        command(file, "--dry-run")
    assert command(file, "--dry-run", "--answer", "order=family-first") == "Maya\tOkafor\t\n"
    assert command(file, "--dry-run", "--column", "a=family") == "Maya\tOkafor\t\n"
    with pytest.raises(CommandError, match="No such file"):
        command(tmp_path / "missing.csv", "--dry-run")


def test_the_command_imports_the_named_class_once(cast, empty):
    for _ in range(2):
        command(LISTS / "two-classes.xlsx", "--class", "3B")
    assert full_names(empty) == ["Mary Ann van der Berg", "Maya Olsen"]
    classes.create_class(cast.outsider, name="3B")
    with pytest.raises(CommandError, match="--teacher"):
        command(LISTS / "plain.csv", "--class", "3B")
    command(LISTS / "plain.csv", "--class", "3B", "--teacher", cast.teacher.email)
    assert len(full_names(empty)) == 5


def test_nobody_is_added_before_the_preview_is_confirmed(cast, empty, client_of):
    client, path = client_of(cast.teacher), url("import", empty)
    digest = client.post(path, {"names": "Ana Gil\nAna Gil"}).context["plan"].digest
    assert "has changed" in client.post(path, {"names": "Ben Gil", "confirm": digest}).text
    assert full_names(empty) == []
    for _ in range(2):
        client.post(path, {"names": "Ana Gil\nAna Gil", "confirm": digest})
    assert full_names(empty) == ["Ana Gil", "Ana Gil"]
    assert len({enrolment.icon for enrolment in selectors.roster(empty)}) == 2


def test_an_upload_that_cannot_be_used_names_its_cause(cast, empty, client_of):
    client = client_of(cast.teacher)
    for content, cause in [(b"", "empty"), (b"a" * 6_000_000, "5 MB"), (b"ID\n17", "no column")]:
        page = client.post(url("import", empty), {"file": SimpleUploadedFile("a.csv", content)})
        assert cause in page.text
        assert 'name="confirm"' not in page.text


def test_an_import_never_removes_or_restores_a_child(cast):
    students.remove_students(cast.teacher, cast.classroom.pk, [cast.ben.pk])
    listed = [Child("ana", "addend"), Child("Ben", "Bracket"), Child("Eve", "Even")]
    plan = imports.import_children(cast.teacher, cast.classroom.pk, listed)
    assert [entry.student for entry in plan.present + plan.removed] == [cast.ana, cast.ben]
    assert plan.unlisted == [cast.cleo, cast.dev]
    assert full_names(cast.classroom) == ["Ana Addend", "Cleo Carry", "Dev Digit", "Eve Even"]


def test_a_child_learns_an_id_and_is_then_found_by_it(cast):
    for child in (Child("Ana", "Addend", school_id="41"), Child("Anna", "Sum", school_id="41")):
        plan = imports.import_children(cast.teacher, cast.classroom.pk, [child])
        assert [entry.student for entry in plan.present] == [cast.ana]


def test_the_same_id_and_name_is_one_child_only_within_a_teachers_classes(cast, empty):
    maya = [Child("Maya", "Olsen", school_id="7")]
    imports.import_children(cast.teacher, cast.classroom.pk, maya)
    imports.import_children(cast.teacher, empty.pk, maya)
    imports.import_children(cast.outsider, cast.other_class.pk, maya)
    mayas = Student.objects.filter(school_id="7")
    assert [student.enrolments.count() for student in mayas] == [2, 1]


def test_an_import_that_fails_halfway_adds_nobody(cast, empty, monkeypatch):
    real = students.add_student

    def fail_on_ben(teacher, classroom, given, *rest):
        if given == "Ben":
            raise OperationalError("disk full")
        return real(teacher, classroom, given, *rest)

    monkeypatch.setattr(students, "add_student", fail_on_ben)
    with pytest.raises(OperationalError):
        imports.import_children(cast.teacher, empty.pk, [Child("Al"), Child("Ben")])
    assert not Student.objects.filter(given_name="Al").exists()
