"""The maths lead reads every class, changes nothing, and sees no secret."""

import csv
import re
from io import BytesIO, StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from openpyxl import load_workbook

from classroom.reports.models import LevelsNotice
from classroom.reports.selectors.sharing import link_path
from classroom.reports.services import families
from classroom.rosters.credentials import class_code, sign_in_path
from classroom.rosters.models import Teaching
from classroom.rosters.services.classes import archive_class, create_class
from classroom.rosters.services.students import add_student, remove_students
from classroom.rosters.services.teachers import set_maths_lead
from classroom.rounds.models import Round
from classroom.skills.model.ranges import products
from classroom.skills.services import voiding
from classroom.skills.services.rating import rate_backlog
from tests.assignments.setting import seat, set_game
from tests.matches.playing import play_to_end
from tests.reports.work import ask, give_a_school_a_history, links, url, usual_scope, words

SCHOOL = reverse("reports:school")


@pytest.fixture
def lead(cast, client_of):
    """Dr Compass, who also teaches the Herons."""
    set_maths_lead(cast.administrator, cast.outsider.pk, is_maths_lead=True)
    cast.outsider.refresh_from_db()
    return client_of(cast.outsider)


def rows_of(lead, **query):
    text = lead.get(reverse("reports:school_csv"), query).content.decode("utf-8-sig")
    return list(csv.reader(StringIO(text)))


def check(cast, child, mark):
    today, now = cast.classroom.today(), timezone.now()
    done = {"plan": [], "size": 25, "asked": 25, "right": mark, "day": today, "ended_at": now}
    return Round.objects.create(student=child, classroom=cast.classroom, mode="check", **done)


def test_the_page_and_both_files_agree_and_name_no_child(cast, lead):
    give_a_school_a_history(cast)
    for child, mark in ((cast.ana, 9), (cast.ana, 21), (cast.ben, 25), (cast.cleo, 17)):
        check(cast, child, mark)
    page = words(lead.get(SCHOOL).text)
    assert "Otters Ms Abacus 4 of 4 11 18 of 19 +9 21 of 25 (3 children)" in page
    assert "Herons Dr Compass 1 of 1 11 11 of 11 +11 –" in page
    assert "have met it. 7 × 8 3 of 5 6 × 7 1 of 5 Classes" in page
    assert not re.search("Ana|Zed", page)
    classes, facts = rows_of(lead), rows_of(lead, of="facts")
    assert classes[2][:10] == ["Otters", "Ms Abacus", "4", "4", "11", "19", "18", "9", "3", "21"]
    assert facts[1] == ["7 × 8", "Multiplication", "5", "3", "2"]
    book = load_workbook(BytesIO(lead.get(reverse("reports:school_xlsx")).content))
    as_text = [
        [["" if it is None else str(it).removesuffix(" 00:00:00") for it in row] for row in sheet]
        for sheet in (each.values for each in book)
    ]
    assert as_text == [classes, facts]


@pytest.mark.usefixtures("late_in_the_day")
def test_a_void_a_leaver_and_an_archived_class_leave_the_figures(cast, lead):
    for child in (cast.ana, cast.ben, cast.cleo):
        ask(cast.classroom, child, products([2]), days_ago=0)
    check(cast, cast.ana, 25)
    voiding.void_day(cast.teacher, cast.classroom.pk, cast.ana.pk, cast.classroom.today())
    remove_students(cast.teacher, cast.classroom.pk, [cast.ben.pk])
    archive_class(cast.outsider, cast.other_class.pk)
    _, otters, whole = rows_of(lead)
    assert otters[2:10] == whole[2:10] == ["3", "1", "4", "4", "4", "4", "0", ""]


def test_bad_days_are_explained_and_make_no_file(lead):
    assert "Enter a valid date" in lead.get(SCHOOL, {"first": "soon"}).text
    assert lead.get(reverse("reports:school_xlsx"), {"first": "soon"}).status_code == 400


def test_queries_do_not_grow_with_the_school(cast, lead):
    def queries():
        add_student(cast.teacher, create_class(cast.teacher, name="Voles"), "Vi")
        with CaptureQueriesContext(connection) as captured:
            lead.get(SCHOOL)
        return len(captured)

    assert queries() == queries()


def test_every_link_opens_writes_nothing_and_holds_no_form_or_secret(cast, lead, history):
    play_to_end(*seat(cast, set_game(cast, cast.ana, cast.ben, options={"round_limit": 1})))
    rate_backlog()
    LevelsNotice.objects.create(teacher=cast.outsider)
    families.save_comment(cast.teacher, cast.classroom.pk, cast.ana.pk, "Between us")
    link = families.create_link(cast.teacher, usual_scope(cast), cast.ana.pk, 7)
    secrets = [link_path(link), sign_in_path(cast.ana.user), class_code(cast.classroom)]
    waiting, shapes = [url("class", cast)], set()
    lead.get(SCHOOL)
    while waiting:
        with CaptureQueriesContext(connection) as captured:
            response = lead.get(address := waiting.pop(0))
        assert response.status_code == 200, address
        assert all(query["sql"].startswith("SELECT") for query in captured), address
        main = (
            response.content.decode(errors="replace").partition("<main")[2].partition("</main>")[0]
        )
        assert not any(it in main for it in ('method="post"', "Between us", *secrets)), address
        for found, _ in links(main):
            shape = re.sub(r"=[^&]*|\d", "", found)
            if found.startswith("/") and shape not in shapes:
                shapes.add(shape)
                waiting.append(found)
    assert any(shape.startswith("/assignments//report/") for shape in shapes)
    assert len(shapes) > 10


def test_a_lead_keeps_the_buttons_of_a_class_that_they_teach(cast, lead, history):
    assert "Assign" not in lead.get(url("class", cast)).text
    Teaching.objects.create(classroom=cast.classroom, teacher=cast.outsider)
    assert "Assign rounds" in lead.get(url("class", cast)).text


def test_the_pages_close_when_the_role_is_taken_away(cast, lead):
    assert (SCHOOL, "Whole school") in links(lead.get(reverse("rosters:classes")).text)
    set_maths_lead(cast.administrator, cast.outsider.pk, is_maths_lead=False)
    for path in (SCHOOL, url("class", cast), url("csv", cast)):
        assert lead.get(path).status_code in (403, 404)
