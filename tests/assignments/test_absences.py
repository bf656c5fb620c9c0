from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.assignments.selectors.absences import absences_of
from classroom.assignments.selectors.progress import Status
from classroom.assignments.services import excuses
from puzzles.selectors.streaks import daily_status
from puzzles.services import opening
from tests.assignments.setting import seat, set_game, set_puzzles, statuses
from tests.matches.playing import play_to_end
from tests.puzzles.stock import BEST, add_puzzles, lay

DAY = timedelta(days=1)


@pytest.fixture
def monday(time_machine, db):
    time_machine.move_to("2031-03-03 09:00Z")
    return timezone.localdate()


def test_an_absence_of_several_days_keeps_the_streak(monday, cast, time_machine):
    add_puzzles(20)
    for child in (cast.ana, cast.ben):
        lay(opening.open_today(child.user, cast.classroom), BEST)
    days = {"first_day": monday + DAY, "last_day": monday + 3 * DAY}
    excuses.excuse_absence(cast.teacher, cast.classroom.pk, cast.ana.pk, **days)
    time_machine.shift(4 * DAY)
    assert [daily_status(cast.classroom, each.pk).streak for each in (cast.ana, cast.ben)] == [1, 0]


def test_an_absence_excuses_the_unfinished_work_of_its_days_and_can_be_undone(
    monday, cast, client_of
):
    now = timezone.now()
    finished = set_game(cast)
    play_to_end(*seat(cast, finished, cast.ana, cast.ben))
    work = [
        set_game(cast, opens_at=now + DAY),
        set_puzzles(cast, due_at=now + 2 * DAY),
        set_puzzles(cast, due_at=now + 3 * DAY),
        set_puzzles(cast),
        finished,
    ]
    teacher = client_of(cast.teacher)
    page = reverse("assignments:absences", args=[cast.classroom.pk, cast.ana.pk])
    days = {"first_day": monday, "last_day": monday + 2 * DAY}

    def excused(name):
        return [statuses(each)[name] == Status.EXCUSED for each in work]

    assert "March 5, 2031" in teacher.post(page, days, follow=True).text
    assert excused("Ana") == [True, True, False, False, False]
    assert not any(excused("Cleo"))
    assert absences_of(cast.ana.enrolments.get()) == [tuple(days.values())]
    teacher.post(page, days | {"withdraw": ""})
    assert not any(excused("Ana"))
    assert absences_of(cast.ana.enrolments.get()) == []


def test_an_absence_of_years_is_refused_in_words(cast, client_of):
    page = reverse("assignments:absences", args=[cast.classroom.pk, cast.ana.pk])
    days = {"first_day": "2031-01-01", "last_day": "2301-01-01"}
    assert "at most a year" in client_of(cast.teacher).post(page, days).text
    assert not cast.ana.excuses.exists()
