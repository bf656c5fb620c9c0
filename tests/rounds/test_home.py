"""Rounds as a child's daily work, as an assignment, and as a lesson's warm-up."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.urls import resolve, reverse

from classroom.assignments.kinds.rounds.assigning import assign_rounds
from classroom.assignments.models import Assignment
from classroom.assignments.selectors.home import Step, home_of
from classroom.assignments.selectors.progress import outcomes
from classroom.assignments.services import excuses, work
from classroom.rounds.models import Round
from classroom.rounds.services.starting import start_facts_while_waiting
from classroom.rounds.work import WORK
from classroom.skills.services import voiding
from games.engine.facts import Fact, Skill
from games.matches.models import Match
from tests.assignments.form_filling import submit_form
from tests.assignments.setting import statuses
from tests.matches.playing import play_to_end
from tests.rounds.answering import answer

MONDAY = datetime(2031, 3, 3, 9, tzinfo=UTC)
DAY = timedelta(days=1)
FACTS = [Fact(Skill.ADDITION, 3, 4)]


@pytest.fixture
def clock(cast):
    with time_machine.travel(MONDAY) as clock:
        yield clock


@pytest.fixture
def steps(cast):
    def of(child=cast.ana):
        home = home_of(child.user, [cast.classroom])
        return [task.step for task in (home.now, *home.others)]

    return of


def set_rounds(cast, due_at=None, **settings):
    draft = Assignment(classroom=cast.classroom, kind="rounds", due_at=due_at)
    settings = {"facts": [fact.code for fact in FACTS]} | settings
    return work.create_assignment(cast.teacher, draft, settings=settings)


def do(child, assignment, **how):
    address = assignment.handler.begin(child.user, assignment)
    return answer(Round.objects.get(pk=resolve(address).kwargs["round_id"]), **how)


def result(child, assignment):
    assignment.refresh_from_db()
    [outcome] = outcomes([assignment], child.pk)[assignment.pk]
    return outcome.status, outcome.result and outcome.result.text


def test_a_round_comes_first_every_day_until_it_is_done(cast, clock, steps, begin):
    answer(start_facts_while_waiting(cast.ana.user, cast.classroom.pk))
    played = answer(begin(), upto=3)
    assert steps() == [Step.ROUND]
    answer(played)
    assert steps() == [Step.PRACTICE]
    clock.shift(DAY)
    assert steps() == [Step.ROUND]


def test_set_rounds_take_the_place_of_the_days_own(cast, clock, steps, client_of):
    assignment = set_rounds(cast, count=2, due_at=MONDAY + 2 * DAY)
    assert client_of(cast.ana).get("/home/").text.count("Quick round") == 1
    first = do(cast.ana, assignment, wrong=[0])
    assert (steps(), result(cast.ana, assignment)) == ([Step.WORK], ("started", "1 of 2 rounds"))
    do(cast.ana, assignment)
    assert result(cast.ana, assignment) == ("finished", "2 of 2 rounds")
    assert assignment.handler.begin(cast.ana.user, assignment) == "/home/"

    voiding.void_match(cast.teacher, cast.classroom.pk, cast.ana.pk, WORK.source(first.pk))
    assert (steps(), result(cast.ana, assignment)) == ([Step.WORK], ("started", "1 of 2 rounds"))


def test_daily_rounds_are_owed_on_school_days_that_the_child_was_there(cast, clock, steps):
    tuesday, next_monday = (MONDAY + DAY).date(), MONDAY + 7 * DAY
    cast.classroom.holidays.create(first_day=tuesday, last_day=tuesday + 2 * DAY)
    assignment = set_rounds(cast, plan="daily", due_at=next_monday + DAY / 4)
    away = {"first_day": next_monday.date(), "last_day": next_monday.date()}
    excuses.excuse_absence(cast.teacher, cast.classroom.pk, cast.ben.pk, **away)
    for child in (cast.ana, cast.ben, cast.cleo):
        do(child, assignment)
    assert (steps(), result(cast.ana, assignment)) == ([Step.PRACTICE], ("started", "1 of 1 day"))
    clock.shift(DAY)
    assert steps() == [Step.ROUND]
    clock.shift(3 * DAY)
    assert steps() == [Step.WORK]
    do(cast.ana, assignment)
    do(cast.ben, assignment)
    clock.shift(3 * DAY)
    do(cast.ana, assignment)
    assert result(cast.ana, assignment) == ("finished", "3 of 3 days")
    clock.shift(DAY)
    assert result(cast.ben, assignment) == ("finished", "2 of 2 days")
    assert result(cast.cleo, assignment) == ("stopped", "1 of 3 days")
    assert steps(cast.cleo) == [Step.ROUND]


def test_the_form_sets_edits_and_copies_rounds(cast, client_of):
    teacher = client_of(cast.teacher)
    tables = {"programme": "tables", "programme_tables": [7]}
    submit_form(teacher, cast.classroom, query="?kind=rounds", round_count=3, **tables)
    assignment = Assignment.objects.get()
    assert (assignment.name, assignment.estimate.minutes) == ("3 quick rounds", 12)
    do(cast.ana, assignment, upto=1)
    assert all(7 in question.fact for question in Round.objects.get().questions)
    refused = submit_form(teacher, cast.classroom, assignment, programme="divide")
    assert "A child has played" in refused.text
    submit_form(teacher, cast.classroom, assignment, round_count=2)
    [copy] = work.copy_assignment(cast.teacher, assignment.pk, [cast.classroom.pk])
    assert (copy.name, copy.chosen_facts) == ("2 quick rounds", assignment.chosen_facts)
    assert statuses(copy)["Ana"] == "not_started"


def test_a_check_is_set_from_a_link_and_reported_as_a_mark(cast, client_of):
    teacher = client_of(cast.teacher)
    submit_form(teacher, cast.classroom, query="?kind=rounds&round_plan=check")
    assignment = Assignment.objects.get()
    do(cast.ana, assignment, wrong=[3, 4])
    assert result(cast.ana, assignment) == ("finished", "23 of 25 right")
    assert "23 of 25 right" in teacher.get(reverse("reports:assignment", args=[assignment.pk])).text


def test_rounds_on_given_facts_are_assigned_once_for_a_double_click(cast, client_of):
    first, second = (
        assign_rounds(cast.teacher, cast.classroom.pk, [cast.ana.pk], FACTS) for _ in range(2)
    )
    assert (first, first.chosen_facts) == (second, "3 + 4")
    submit_form(client_of(cast.teacher), cast.classroom, first, title="Sevens")
    assert Assignment.objects.get().settings == first.settings


def test_the_live_view_shows_each_round_once(cast, client_of, begin):
    do(cast.ana, set_rounds(cast), upto=3)
    answer(begin(child=cast.ben), upto=5)
    page = client_of(cast.teacher).get(reverse("assignments:live", args=[cast.classroom.pk])).text
    assert (page.count("3 of 4 done"), page.count("5 of 25 done")) == (1, 1)


def test_a_ready_made_lesson_leads_from_warm_up_to_game_to_puzzles(cast, clock, steps, client_of):
    teacher = client_of(cast.teacher)
    for _ in range(2):
        teacher.post(reverse("assignments:start_lesson", args=[cast.classroom.pk]))
    warm_up, game, puzzles = Assignment.objects.all()
    assert steps() == [Step.WARM_UP]
    do(cast.ana, warm_up)
    assert steps() == [Step.WAIT]

    here = {"present": [cast.ana.pk, cast.ben.pk], "pairing": "random", "excuse_others": "on"}
    teacher.post(game.start_address, here)
    assert steps() == [Step.TABLE]
    again = teacher.post(reverse("assignments:start_lesson", args=[cast.classroom.pk]), follow=True)
    assert "still going on" in again.text
    assert list(Assignment.objects.values_list("closed_at", flat=True)) == [None] * 3
    assert [statuses(each)["Dev"] for each in (warm_up, game, puzzles)] == ["excused"] * 3
    teacher.post(reverse("assignments:excuse", args=[game.pk, cast.dev.pk]), {"withdraw": ""})
    assert "excused" not in [statuses(each)["Dev"] for each in (warm_up, game, puzzles)]
    Match.objects.update(is_paused=True)
    assert Step.WORK not in steps()
    Match.objects.update(is_paused=False)
    do(cast.dev, warm_up)
    assert steps(cast.dev) == [Step.WAIT]
    play_to_end(Match.objects.get())
    for child in (cast.ana, cast.dev):
        assert home_of(child.user, [cast.classroom]).now.work.assignment == puzzles

    teacher.post(reverse("assignments:start_lesson", args=[cast.classroom.pk]))
    assert not {warm_up, game, puzzles} & set(Assignment.objects.filter(closed_at=None))
    assert steps(cast.ben).count(Step.WARM_UP) == 1

    clock.shift(DAY)
    assert steps(cast.ben) == [Step.ROUND]


def test_work_that_everyone_finished_is_not_called_past_due(cast, clock, client_of):
    assignment = set_rounds(cast)
    Assignment.objects.update(due_at=assignment.opens_at + timedelta(hours=1))
    for child in (cast.ana, cast.ben, cast.cleo):
        do(child, assignment)
    clock.shift(timedelta(hours=2))
    path = reverse("assignments:detail", args=[assignment.pk])
    assert "Past due" in client_of(cast.teacher).get(path).text
    do(cast.dev, assignment)
    assert "Past due" not in client_of(cast.teacher).get(path).text
