import pytest
import time_machine
from django.utils import timezone

from tests.reports.work import give_a_history


@pytest.fixture
def teacher(cast, client_of):
    return client_of(cast.teacher)


@pytest.fixture
def history(cast):
    give_a_history(cast)


@pytest.fixture
def late_in_the_day():
    """Today's work is dated from one in the morning, which may be still to come."""
    with time_machine.travel(timezone.now().replace(hour=20)):
        yield
