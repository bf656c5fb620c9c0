import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from classroom.assignments.selectors.ready_lesson import open_games
from classroom.rosters.models import Classroom, User
from classroom.site import startup
from classroom.site.demo import school
from classroom.skills.models import Evidence
from games.matches.models import Match


@pytest.fixture
def demo(db, monkeypatch):
    monkeypatch.setattr(startup, "prepare", lambda: None)  # the test database is ready
    monkeypatch.setattr(school, "DAYS_OF_HISTORY", school.DAYS_OF_PUZZLES)

    def run(*arguments):
        output = io.StringIO()
        call_command("demo", *arguments, stdout=output)
        return output.getvalue()

    return run


def test_the_demo_is_two_living_classes_that_can_be_removed(demo):
    classes = json.loads(demo("--json"))["classes"]
    assert len(classes) == 2
    assert not User.objects.filter(is_administrator=True).exists()
    for classroom, links in zip(Classroom.objects.order_by("pk"), classes, strict=True):
        assert classroom.teachings.get().teacher.teachings.count() == 1
        assert classroom.matches.filter(ended_at=None).exists()
        assert classroom.matches.exclude(ended_at=None).exists()
        assert open_games(classroom).get().tables.exists()
        assert classroom.puzzle_attempts.exists()
        assert classroom.rounds.exclude(ended_at=None).exists()
        assert classroom.class_games.get().rounds.filter(class_points__gt=0).exists()
        assert classroom.evidence.filter(match_try__isnull=False).exists()
        for link in (links["teacher"], links["students"][0]["link"]):
            assert "Demo data" in Client().get(link, follow=True).text
    assert json.loads(demo("--json"))["classes"] == classes

    demo("--remove")
    assert [model.objects.count() for model in (User, Classroom, Match, Evidence)] == [0] * 4


def test_the_demo_refuses_a_database_with_real_classes_and_removes_nothing_real(demo, cast):
    people = User.objects.count()
    with pytest.raises(CommandError, match="real classes"):
        demo()
    demo("--remove")
    assert (User.objects.count(), Classroom.objects.count()) == (people, 2)
