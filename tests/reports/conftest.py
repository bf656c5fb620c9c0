import pytest

from tests.reports.work import give_a_history


@pytest.fixture
def teacher(cast, client_of):
    return client_of(cast.teacher)


@pytest.fixture
def history(cast):
    give_a_history(cast)
