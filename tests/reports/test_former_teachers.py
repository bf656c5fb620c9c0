"""A class that no longer has a child keeps what happened in it, read-only, and nothing later."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.http import Http404
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.reports.models import Comment, FamilyLink
from classroom.reports.selectors.sharing import link_path
from classroom.reports.services import families
from classroom.rosters.models import Teaching
from classroom.rosters.services.classes import archive_class
from classroom.rosters.services.students import move_students, remove_students, restore_student
from classroom.skills.models import Void
from classroom.skills.services import rating, voiding
from tests.reports.work import (
    FALSE_PRODUCTS,
    TRUE_SUMS,
    answer,
    csv_of,
    links,
    made_pdf,
    offer,
    pages_of,
    url,
    usual_scope,
    words,
)

FALSE_SUMS = ["5 + 5 = 11", "4 + 4 = 9", "3 + 3 = 7", "5 + 6 = 12"]

pytestmark = pytest.mark.usefixtures("late_in_the_day")


def move(cast, *children):
    """The teacher co-teaches the other class for just long enough."""
    teaching = Teaching.objects.create(classroom=cast.other_class, teacher=cast.teacher)
    move_students(cast.teacher, cast.classroom.pk, [it.pk for it in children], cast.other_class.pk)
    teaching.delete()


def everything(teacher, cast):
    pages = [url(name, cast) for name in ("class", "moves", "families", "print_all")]
    pages += [url(name, cast, cast.ana) for name in ("student", "family", "voids")]
    pages += [f"{url('moves', cast)}?student={cast.ana.pk}&skill=addition&show=offered"]
    return [
        [words(teacher.get(page).text) for page in pages],
        csv_of(teacher, cast),
        pages_of(teacher.get(url("child_pdf", cast, cast.ana)).content),
    ]


@pytest.mark.postgresql
@pytest.mark.parametrize("archived", [False, True])
def test_work_later_on_the_day_of_the_move_changes_nothing(cast, teacher, client_of, archived):
    answer(cast.classroom, cast.ana, TRUE_SUMS, days_ago=9)
    answer(cast.classroom, cast.ana, TRUE_SUMS, days_ago=0)
    offer(cast.classroom, cast.ana, "+÷", "+", 2)
    if archived:
        archive_class(cast.teacher, cast.classroom.pk)
    move(cast, cast.ana)
    before = everything(teacher, cast)
    assert "24 of 24 right" in before[0][0]

    answer(cast.other_class, cast.ana, FALSE_SUMS + FALSE_PRODUCTS, 24, days_ago=0)
    offer(cast.other_class, cast.ana, "+÷", "÷", 14)
    families.save_comment(cast.outsider, cast.other_class.pk, cast.ana.pk, "Settling in")
    assert everything(teacher, cast) == before
    rating.rebuild_all()
    assert everything(teacher, cast) == before

    new_class = reverse("reports:class", args=[cast.other_class.pk])
    assert "24 of 36 right" in client_of(cast.outsider).get(new_class).text


def test_moving_a_child_leaves_their_rating_and_counts_as_they_were(cast, teacher, history):
    before = csv_of(teacher, cast)
    move(cast, cast.ana)
    after = csv_of(teacher, cast)
    left = {row["Child"] for row in after if row.pop("Has left the class")}
    assert left == {"Ana Addend"}
    assert all(row.items() <= was.items() for row, was in zip(after, before, strict=True))


def test_a_former_class_sees_no_rating_of_a_child_who_never_answered_in_it(cast, teacher):
    answer(cast.other_class, cast.ana, TRUE_SUMS)
    move(cast, cast.ana)
    assert "Addition" not in teacher.get(url("student", cast, cast.ana)).text
    assert "0 answers" in teacher.get(url("moves", cast), {"student": cast.ana.pk}).text


@pytest.mark.parametrize("how", ["moved", "removed", "archived"])
def test_a_former_teacher_changes_nothing(cast, teacher, how):
    answer(cast.classroom, cast.ana, TRUE_SUMS[:1], source="attempt:1")
    families.save_comment(cast.teacher, cast.classroom.pk, cast.ana.pk, "Keen")
    {
        "moved": lambda: move(cast, cast.ana),
        "removed": lambda: remove_students(cast.teacher, cast.classroom.pk, [cast.ana.pk]),
        "archived": lambda: archive_class(cast.teacher, cast.classroom.pk),
    }[how]()
    day = cast.classroom.today() - timedelta(days=1)
    for name, fields in [
        ("family", {"text": "Changed"}),
        ("family", {"then": "link", "days": 7}),
        ("create_link", {"days": 7}),
        ("void", {"day": day}),
        ("void", {"work": "attempt:1"}),
    ]:
        assert teacher.post(url(name, cast, cast.ana), fields).status_code == 404
    with pytest.raises(Http404):
        voiding.void_day(cast.teacher, cast.classroom.pk, cast.ana.pk, day)
    assert (Comment.objects.get().text, FamilyLink.objects.count(), Void.objects.count()) == (
        "Keen",
        0,
        0,
    )
    pages = [teacher.get(url(name, cast, cast.ana)).text for name in ("family", "voids")]
    assert "Keen" in pages[0]
    assert not re.search("Save the comment|Make a link|Void the day|Void for", "".join(pages))


def test_a_removed_childs_link_ends_and_restoring_does_not_revive_it(cast):
    path = link_path(families.create_link(cast.teacher, usual_scope(cast), cast.ana.pk, 7))
    for change in (
        lambda: remove_students(cast.teacher, cast.classroom.pk, [cast.ana.pk]),
        lambda: restore_student(cast.teacher, cast.classroom.pk, cast.ana.pk),
    ):
        change()
        assert [Client().get(path + end).status_code for end in ("", "report.pdf")] == [404, 404]


def test_an_archived_classs_link_lasts_until_it_is_revoked(cast, teacher):
    link = families.create_link(cast.teacher, usual_scope(cast), cast.ana.pk, 7)
    archive_class(cast.teacher, cast.classroom.pk)
    assert Client().get(link_path(link)).status_code == 200
    assert f'name="revoke" value="{link.pk}"' in teacher.get(url("family", cast, cast.ana)).text
    teacher.post(url("family", cast, cast.ana), {"revoke": link.pk})
    assert Client().get(link_path(link)).status_code == 404


@pytest.mark.parametrize(("moved_after", "read_after"), [(0, 0), (0, 100), (60, 100)])
def test_a_class_whose_children_all_moved_on_keeps_its_report(
    cast, client_of, history, moved_after, read_after
):
    now = timezone.now()
    with time_machine.travel(now + timedelta(days=moved_after)):
        move(cast, cast.ana, cast.ben, cast.cleo, cast.dev)
    with time_machine.travel(now + timedelta(days=read_after, minutes=1)):
        teacher = client_of(cast.teacher)
        page = teacher.get(url("class", cast)).text
        rows = csv_of(teacher, cast)
        sheets = pages_of(teacher.get(url("class_pdf", cast, made_pdf(cast))).content)
    assert any(text.endswith("24 of 24 right") for _, text in links(page))
    assert "Assign " not in page
    assert (rows[0]["Child"], rows[0]["Tried"]) == ("Ana Addend", "24")
    assert len(sheets) == 4
    assert "24 of 24 right" in sheets[0]


def test_a_removed_child_stays_in_the_reports_of_earlier_days(cast, teacher, history):
    remove_students(cast.teacher, cast.classroom.pk, [cast.ana.pk])
    yesterday = cast.classroom.today() - timedelta(days=1)
    assert "Ana Addend" in {row["Child"] for row in csv_of(teacher, cast, last=yesterday)}
    assert "Ana Addend" not in {row["Child"] for row in csv_of(teacher, cast)}
