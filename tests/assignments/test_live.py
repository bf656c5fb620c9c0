from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from classroom.assignments.selectors.projector import token_of
from classroom.assignments.services.projector import make_link, revoke_links
from classroom.rosters.services.classes import archive_class
from games.matches.services import presence
from tests.assignments.setting import (
    grow_class,
    ids,
    parties,
    seat,
    set_game,
    set_puzzles,
    statuses,
)
from tests.matches.playing import act, false_move, fresh, play_to_end, play_turn, visitor_at


@pytest.fixture
def teacher(cast, client_of):
    return client_of(cast.teacher)


@pytest.fixture
def feed(cast, teacher):
    def parts(held=()):
        url = reverse("assignments:live_feed", args=[cast.classroom.pk])
        slots = teacher.get(url, {"held": ".".join(held)}).json()["slots"]
        return {part["id"]: part for slot in slots.values() for part in slot}

    return parts


def projector_of(cast, teacher):
    return reverse("assignments:projector", args=[token_of(make_link(teacher, cast.classroom.pk))])


def test_only_the_table_that_moved_is_drawn_again(cast, feed):
    moved, _ = seat(cast, set_game(cast))
    held = [part["stamp"] for part in feed().values()]
    play_turn(moved)
    assert [name for name, part in feed(held).items() if part["html"]] == [f"table-{moved.pk}"]


def test_the_pages_take_no_more_queries_for_thirty_children_than_for_four(cast, teacher):
    def queries(assignment):
        pages = [("live_feed", cast.classroom), ("list", cast.classroom), ("detail", assignment)]
        with CaptureQueriesContext(connection) as made:
            for name, subject in pages:
                assert teacher.get(reverse(f"assignments:{name}", args=[subject.pk])).text
        return len(made)

    def lesson():
        set_puzzles(cast)
        assignment = set_game(cast)
        seat(cast, assignment, *[each.student for each in cast.classroom.enrolments.all()[1:]])
        return assignment

    few = queries(lesson())
    grow_class(cast, 30)
    assert queries(lesson()) == few


def test_away_idle_and_refused_are_said_in_words(cast, feed):
    [match] = seat(cast, set_game(cast, options={"max_number": 6}), cast.ana, cast.ben)
    card, mover = f"table-{match.pk}", visitor_at(match, match.awaited[0])
    assert feed()[card]["html"].count("Away") == 2
    presence.visit(mover, match.pk)
    for refusals in (1, 2, 3):
        assert act(match, "lay", move=false_move(match)).refused
        assert ("Refused" in feed()[card]["html"]) == (refusals == 3)
    assert mover.user.student.short_name in feed()["in-need"]["html"]
    assert mover.user.student.enrolments.get().icon_url in feed()["in-need"]["html"]
    assert "Idle" not in feed()[card]["html"]
    for seconds in range(5, 100, 5):
        with time_machine.travel(fresh(match).active_at + timedelta(seconds=seconds)):
            presence.visit(mover, match.pk)
            page = feed()[card]["html"] if seconds == 95 else ""
    assert "Idle" in page


def test_the_buttons_pause_skip_and_end(cast, teacher):
    assignment = set_game(cast)
    [match] = seat(cast, assignment, cast.ana, cast.ben)
    control = reverse("assignments:control_class", args=[cast.classroom.pk])
    for order, paused in (("pause", True), ("resume", False)):
        teacher.post(f"{control}?do={order}")
        assert fresh(match).is_paused == paused
    skip = reverse("assignments:control_seat", args=[match.pk])
    skip += f"?do=skip&seat={match.awaited[0]}&turn=0"
    teacher.post(skip)
    assert "moved on" in teacher.post(skip, follow=True).text
    assert fresh(match).turn == 1
    assert teacher.post(f"{control}?do=dance").status_code == 400
    teacher.post(f"{control}?do=end&assignment={assignment.pk}")
    assert fresh(match).ended_at


def test_the_register_ticks_those_signed_in_and_can_excuse_the_rest(cast, teacher, client_of):
    assignment = set_game(cast)
    page = reverse("assignments:start", args=[assignment.pk])

    def ticked():
        return [row.is_ticked for row in teacher.get(page).context["form"].rows()]

    assert ticked() == [True] * 4
    client_of(cast.ben).get(reverse("assignments:home"))
    assert ticked() == [False, True, False, False]
    assert "Tick at least one child" in teacher.post(page, {}).text
    answers = {"present": ids(cast.ana, cast.ben), "pairing": "skill", "excuse_others": "on"}
    assert [teacher.post(page, answers).status_code for _ in range(2)] == [302, 302]
    assert list(statuses(assignment).values()) == ["started", "started", "excused", "excused"]


def test_pairing_by_hand_needs_a_number_for_everyone_ticked(cast, teacher):
    assignment = set_game(cast)
    page = reverse("assignments:start", args=[assignment.pk])
    answers = {"present": ids(cast.ana, cast.dev), "pairing": "hand", f"table-{cast.ana.pk}": 3}
    assert "a table number" in teacher.post(page, answers).text
    teacher.post(page, answers | {f"table-{cast.dev.pk}": 3})
    assert parties(assignment) == [{"Ana", "Dev"}]


def test_the_projector_holds_no_link_surname_or_score(cast, teacher):
    [match] = seat(cast, set_game(cast), cast.ana, cast.ben)
    play_to_end(match)
    for client in (Client(), teacher):
        page = client.get(projector_of(cast, cast.teacher)).text
        assert "Ana A." in page
        for absent in ("<a ", "<form", "<button", "Addend", 'class="score"', "Top results"):
            assert absent not in page
    cast.classroom.shows_rankings = True
    cast.classroom.save()
    assert "Top results" in Client().get(projector_of(cast, cast.teacher)).text


def test_showing_it_on_this_computer_signs_the_teacher_out(cast, teacher):
    set_up = reverse("assignments:projector_set_up", args=[cast.classroom.pk])
    assert "Class code" in teacher.post(set_up, {"here": ""}, follow=True).text
    assert teacher.get(set_up).url.startswith(reverse("rosters:welcome"))


@pytest.mark.parametrize("ending", ["revoked", "teacher removed", "archived", "mistyped"])
def test_a_dead_projector_link_leads_nowhere(cast, teacher, ending):
    link = projector_of(cast, cast.colleague)
    assert Client().get(link + "feed/").status_code == 200
    if ending == "revoked":
        revoke_links(cast.teacher, cast.classroom.pk)
        assert projector_of(cast, cast.colleague) != link
    elif ending == "teacher removed":
        cast.colleague.teachings.all().delete()
    elif ending == "archived":
        archive_class(cast.teacher, cast.classroom.pk)
    else:
        link = link[:-2] + "0/"
    page = teacher.get(link)
    assert (page.status_code, "<a " in page.text) == (404, False)
    assert Client().get(link + "feed/").status_code == 404
