from datetime import timedelta

from classroom.common.jobs import Queue, enqueue, job
from games.matches.services import bots, clocks, recovery, reviews


@job(Queue.TURNS)
def move_bot(match_id: int) -> None:
    bots.take_turn(match_id)


@job(Queue.REVIEWS)
def review_match(match_id: int) -> None:
    if reviews.review_some(match_id):
        enqueue(review_match, match_id)


@job(Queue.TURNS, every=clocks.CHECK_EVERY)
def sweep_turns() -> None:
    clocks.check_timers()
    for match_id in recovery.claim_overdue_bots():
        enqueue(move_bot, match_id)


@job(Queue.TURNS, every=timedelta(seconds=30))
def sweep_matches() -> None:
    recovery.fill_erased_seats()
    for match_id in recovery.claim_overdue_reviews():
        enqueue(review_match, match_id)
