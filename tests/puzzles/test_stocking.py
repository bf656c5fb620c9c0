import threading
import time
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classroom.common import searches
from classroom.common.searches import SearchFailedError
from classroom.rosters.services.classes import create_class
from games.engine.catalog import make_rules
from puzzles import tasks
from puzzles.generation.themes import Order
from puzzles.kinds.best_move.making.batch import make_batch
from puzzles.models import Puzzle, Shelf
from puzzles.selectors.stock import LARGEST_SHELF, short_shelves, stock_summary
from puzzles.services import stocking
from puzzles.services.shelves import stock_up
from tests.puzzles.stock import add_puzzles

SEQUENCE = ("sequence", "box")


def test_a_new_installation_makes_a_puzzle_before_it_has_a_class(db):
    stocking.review_stock()
    assert stocking.make_next_batch()
    assert stock_summary().by_preset["smath", "add-subtract"] > 0


def test_every_theme_and_band_in_use_is_kept_14_ahead(cast):
    create_class(cast.teacher, name="Wrens", game="sequence")
    for _ in range(2):
        stocking.review_stock()
    shelves = Shelf.objects.filter(game="sequence")
    assert shelves.count() == 3 * (1 + 5)
    assert min(shelves.values_list("target", flat=True)) == 14
    assert set(Shelf.objects.values_list("preset", flat=True)) == {"box", "add-subtract"}


def test_a_new_classs_daily_puzzle_comes_before_all_other_work(cast):
    add_puzzles(1)
    stocking.review_stock()
    Shelf.objects.update(urgency=Shelf.Urgency.ASSIGNED)
    wrens = create_class(cast.teacher, name="Wrens", game="sequence")
    stocking.make_next_batch()
    assert wrens.daily_puzzles.get(day=wrens.today()).puzzle.game == "sequence"


def test_work_stops_once_the_shelf_is_full(db):
    stock_up(*SEQUENCE, Order("bonus"), 14, Shelf.Urgency.RESERVE)
    batches = sum(stocking.make_next_batch() for _ in range(30))
    assert batches < 10
    assert 14 <= Puzzle.objects.count() < 30
    assert not short_shelves().exists()


def test_a_batch_stored_twice_adds_nothing(db):
    rules = make_rules(*SEQUENCE)
    batch = make_batch(rules, Order(), "1", (), 2, 10)
    for made in batch * 2:
        stocking.store(rules, made)
    assert Puzzle.objects.count() == len(batch) > 0


def test_no_shelf_grows_without_bound(db):
    stock_up(*SEQUENCE, Order(), 10**6, Shelf.Urgency.PRACTICE)
    assert Shelf.objects.get().target == LARGEST_SHELF


def test_a_shelf_that_yields_nothing_rests_for_longer_and_longer(db, monkeypatch, time_machine):
    def fail(*_):
        raise SearchFailedError

    monkeypatch.setattr(stocking, "background", fail)
    stock_up(*SEQUENCE, Order(), 1, Shelf.Urgency.DAILY)
    assert sum(stocking.make_next_batch() for _ in range(20)) == stocking.PATIENCE
    rests = []
    for _ in range(12):
        time_machine.move_to(Shelf.objects.get().rests_until, tick=False)
        assert stocking.make_next_batch()
        rests.append(Shelf.objects.get().rests_until - timezone.now())
    assert rests == sorted(rests)
    assert (rests[0], rests[-1]) == (timedelta(minutes=4), timedelta(days=1))


def test_a_job_passes_itself_on_until_it_lapses(db, django_capture_on_commit_callbacks):
    stock_up(*SEQUENCE, Order(), 50, Shelf.Urgency.RESERVE)
    with django_capture_on_commit_callbacks() as sent:
        tasks.make_puzzles(time.time() - 1)
    assert (len(sent), Puzzle.objects.count()) == (0, 0)
    with django_capture_on_commit_callbacks() as sent:
        tasks.make_puzzles(time.time() + 60)
    assert len(sent) == 1
    assert Puzzle.objects.count() >= 50


def test_a_stopping_server_starts_no_search_and_blames_no_shelf(db, settings, monkeypatch):
    stock_up(*SEQUENCE, Order(), 50, Shelf.Urgency.RESERVE)
    settings.SEARCH_PROCESSES = 1
    monkeypatch.setattr(searches, "stopping", threading.Event())
    searches.stopping.set()
    tasks.make_puzzles(time.time() + 60)
    assert Shelf.objects.get().batches == 0
    with pytest.raises(searches.SearchInterruptedError):
        searches.background(abs, 1)


@pytest.mark.parametrize("page", ["puzzles:today", "puzzles:practice"])
def test_no_web_request_makes_a_puzzle(cast, client_of, page):
    assert "on its way" in client_of(cast.ana).get(reverse(page)).text
    assert not Puzzle.objects.exists()
    assert short_shelves().exists()


def test_the_teachers_pages_wait_calmly_for_the_first_puzzle(cast, client_of):
    for page in ("puzzles:class", "puzzles:projector"):
        response = client_of(cast.teacher).get(reverse(page, args=[cast.classroom.pk]))
        assert 'id="waiting"' in response.text
