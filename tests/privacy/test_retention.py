from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.privacy import retention, tasks
from classroom.privacy.models import PurgeNotice
from classroom.rosters.models import Classroom, Student
from classroom.rosters.services.students import remove_students
from tests.matches import playing


@pytest.fixture
def days_pass(time_machine):
    """The server runs on each of these days, after being off for `off` days."""
    time_machine.move_to(timezone.now())

    def run(days, *, off=0):
        time_machine.shift(timedelta(days=off))
        for _ in range(days):
            time_machine.shift(timedelta(days=1))
            tasks.apply_retention()

    return run


@pytest.fixture
def six_months(cast):
    retention.set_retention(cast.administrator, 6)


def exists(classroom):
    return Classroom.objects.filter(pk=classroom.pk).exists()


def test_without_a_setting_nothing_is_ever_purged(cast, days_pass):
    days_pass(35, off=5000)
    assert exists(cast.classroom)
    assert not PurgeNotice.objects.exists()


def test_an_unused_class_is_erased_thirty_days_after_its_warning(
    cast, six_months, days_pass, client_of
):
    days_pass(30, off=190)
    assert exists(cast.classroom)
    assert "soon be erased" in client_of(cast.teacher).get(reverse("rosters:classes")).text
    days_pass(1)
    assert not exists(cast.classroom)
    assert not Student.objects.exists()


def test_teachers_are_warned_by_mail_once(
    cast,
    six_months,
    days_pass,
    settings,
    mailoutbox,
    eager_tasks,
    django_capture_on_commit_callbacks,
):
    settings.MAIL_IS_SET_UP = True
    with django_capture_on_commit_callbacks(execute=True):
        days_pass(3, off=190)
    adults = (cast.administrator, cast.teacher, cast.colleague, cast.outsider)
    assert sorted(mail.to[0] for mail in mailoutbox) == sorted(adult.email for adult in adults)
    assert reverse("privacy:warnings") in mailoutbox[0].body


def test_jumps_of_the_clock_purge_nothing_and_the_warning_goes_with_them(
    cast, six_months, days_pass
):
    for _ in range(3):
        days_pass(1, off=3650)
    assert exists(cast.classroom)
    days_pass(1, off=-3 * 3650)
    assert not PurgeNotice.objects.exists()


def test_a_kept_class_lasts_another_period_and_is_warned_of_again(cast, six_months, days_pass):
    days_pass(1, off=190)
    retention.keep(cast.teacher, cast.classroom.purge_notices.get().pk)
    days_pass(35)
    assert exists(cast.classroom)
    assert not exists(cast.other_class)
    days_pass(1, off=160)
    assert cast.classroom.purge_notices.get(kept_at=None).days_running == 1


def test_a_class_in_use_stays_and_loses_only_the_child_who_left(cast, six_months, days_pass):
    remove_students(cast.teacher, cast.classroom.pk, [cast.dev.pk])
    days_pass(1, off=190)
    playing.play_turn(playing.start(cast))
    days_pass(31)
    assert set(Student.objects.all()) == {cast.ana, cast.ben, cast.cleo}


def test_turning_retention_off_withdraws_the_warnings(cast, six_months, days_pass):
    days_pass(1, off=190)
    assert PurgeNotice.objects.count() == 2
    retention.set_retention(cast.administrator, None)
    assert not PurgeNotice.objects.exists()
