from datetime import UTC, datetime, timedelta

import pytest
from celery.schedules import schedule

from classroom.site import celery
from classroom.site.workers import PunctualScheduler


@pytest.mark.parametrize("seconds_left", [0.5, 0.005])
def test_beat_sleeps_until_a_job_is_due(seconds_left):
    now, period = datetime(2030, 1, 1, tzinfo=UTC), timedelta(seconds=1)
    application = celery.create()
    application.conf.result_expires = None
    application.conf.beat_schedule = {
        "sweep": {
            "task": "sweep",
            "schedule": schedule(period, nowfun=lambda: now),
            "last_run_at": now - period + timedelta(seconds=seconds_left),
        }
    }
    assert PunctualScheduler(application).tick() == pytest.approx(seconds_left, abs=1e-5)
