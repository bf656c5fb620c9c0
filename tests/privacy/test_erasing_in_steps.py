"""An erasure shows nothing half done, can stop after any step, and finishes by itself."""

from itertools import islice

import pytest
from django.apps import apps
from django.db import models
from django.http import Http404
from django.urls import reverse

from classroom.privacy import clearing, erasure, tasks
from classroom.privacy.models import Erasure
from classroom.rosters.access import Who
from classroom.rosters.models import Classroom, Student, User
from classroom.rosters.services import classes, students
from classroom.skills.models import FactDifficulty
from classroom.skills.services.rating import rate_backlog
from games.matches.models import Match
from tests.access.test_every_route import PAGES
from tests.access.world import build_world
from tests.matches import playing


@pytest.fixture
def history(cast):
    playing.play_to_end(playing.start(cast, options={"round_limit": 2}))
    rate_backlog()
    playing.play_turn(playing.start(cast))


def pages_seen(world, *roles):
    """Each page's status, and whether it names Ana."""
    answers = {
        (role, route.name): world.clients[role].get(route.path(world.arguments(route)))
        for role in roles
        for route in PAGES
        if route.admits(role) and Who.ANYONE not in route.audience
        if route.name not in ("rosters:card", "rosters:new_password")  # these sign someone in
    }
    return {
        name: (answer.status_code, b"Addend" in answer.content or b"Ana A." in answer.content)
        for name, answer in answers.items()
    }


@pytest.mark.parametrize("what", ["child", "class"])
def test_every_page_is_the_same_after_the_first_step_as_after_the_last(
    cast, history, client_of, what
):
    world = build_world(cast, client_of)
    roles = ("the teacher", "the administrator", "the student", "a classmate")
    assert (200, True) in pages_seen(world, "the teacher").values()
    if what == "child":
        erasure.start_erasing_student(cast.teacher, cast.classroom.pk, cast.ana.pk)
    else:
        erasure.start_erasing_class(cast.teacher, cast.classroom.pk)
    assert cast.ana.evidence.exists()
    midway = pages_seen(world, *roles)
    assert clearing.clear()
    assert midway == pages_seen(world, *roles)
    assert not any(names_her for _status, names_her in midway.values())


def test_a_class_that_is_being_erased_cannot_be_handed_to_anyone(cast, client_of):
    erasure.start_erasing_class(cast.teacher, cast.classroom.pk)
    with pytest.raises(Http404):
        classes.hand_over(cast.administrator, cast.classroom.pk, cast.outsider.pk)
    school = client_of(cast.administrator).get(reverse("privacy:school"))
    assert list(school.context["classes"]) == [cast.other_class]


@pytest.mark.postgresql
def test_an_erasure_that_is_cut_off_again_and_again_is_finished_by_the_sweep(
    cast, history, monkeypatch
):
    monkeypatch.setattr(clearing, "PLAIN_ROWS", 2)
    club = classes.create_class(cast.teacher, name="Club")
    students.share_students(cast.teacher, cast.classroom.pk, [cast.ben.pk], club.pk)
    bens_work = cast.ben.evidence.count()
    erasure.start_erasing_class(cast.teacher, cast.classroom.pk)
    for steps in (1, 2, 3):
        assert len(list(islice(clearing._steps(), steps))) == steps
        assert Erasure.objects.exists()
    tasks.finish_erasures()
    assert not Erasure.objects.exists()
    assert not Match.objects.exists()
    assert set(Classroom.objects.all()) == {club, cast.other_class}
    assert set(Student.objects.all()) == {cast.ben, cast.stranger}
    assert cast.ben.evidence.filter(classroom=None).count() == bens_work > 0


@pytest.mark.postgresql
def test_an_erased_child_no_longer_counts_in_any_facts_difficulty(cast, history):
    assert FactDifficulty.objects.exclude(precision=0).exists()
    erasure.erase_class(cast.teacher, cast.classroom.pk)
    assert not FactDifficulty.objects.exclude(precision=0, pull=0).exists()


@pytest.mark.postgresql
def test_a_long_erasure_is_left_to_a_worker(
    cast, history, client_of, monkeypatch, django_capture_on_commit_callbacks, eager_tasks
):
    path = reverse("privacy:erase_class", args=[cast.classroom.pk])
    with django_capture_on_commit_callbacks(execute=True), monkeypatch.context() as patch:
        patch.setattr(tasks, "SECONDS_A_GO", 0)
        page = client_of(cast.teacher).post(path, {"name": "Otters"}, follow=True)
        assert "go within a few minutes" in page.text
        assert Classroom.objects.filter(pk=cast.classroom.pk).exists()
    assert not Classroom.objects.filter(pk=cast.classroom.pk).exists()


def test_no_table_holds_on_to_a_child_or_a_class():
    """Erasure and export know only these two kinds of key, so a new kind of work must use them."""
    reached, waiting = set(), [User, Classroom]
    while waiting:
        reached.add(model := waiting.pop())
        for key in clearing.pointers_to(model):
            if key.field.model._meta.label != "rosters.Teaching":  # a teacher is never erased
                assert key.on_delete in (models.CASCADE, models.SET_NULL), key
            if key.on_delete is models.CASCADE and key.related_model not in reached:
                waiting.append(key.related_model)
    loose_ids = [
        field
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if not field.is_relation and field.name.removesuffix("_id") in ("student", "classroom")
    ]
    assert loose_ids == []
