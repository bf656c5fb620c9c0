"""Bots' turns. The search runs outside any transaction, and its move is checked like a child's."""

import logging
from contextlib import suppress

from classroom.common import searches
from games.engine import opponents
from games.engine.actions import Action
from games.engine.view import View, view_for
from games.matches.errors import MatchError
from games.matches.models import Match
from games.matches.services.moves import Order, Played, play
from games.matches.table import find_table

logger = logging.getLogger(__name__)

SEARCH_SECONDS = 1.5


def take_turn(match_id: int) -> None:
    """One awaited bot acts. If another is awaited then, that change asks for it."""
    if (table := find_table(match_id)) and table.match.bot_asked_at:
        for seat in table.awaited:
            if seat.bot_level is not None:
                _play(table.match, view_for(table.state, seat.index), seat.bot_level)
                return


def _play(match: Match, view: View, level: int) -> None:
    action = _search(view, level, f"{match.seed}:{match.log_length}:bot")
    # Another delivery of this task, or a teacher, may have got there first.
    with suppress(MatchError):
        if _submit(match, action).refused:
            logger.error("A bot's move was refused in match %s", match.pk)
            _submit(match, opponents.fallback_action(view))


def _search(view: View, level: int, seed: str) -> Action:
    try:
        return searches.urgent(opponents.choose_action, view, level, seed, timeout=SEARCH_SECONDS)
    except searches.SearchFailedError:
        logger.warning("A bot's search overran or died, so it plays a quick move")
    except Exception:
        logger.exception("A bot's search failed, so it plays a quick move")
    return opponents.fallback_action(view)


def _submit(match: Match, action: Action) -> Played:
    assert action.seat is not None
    order = Order(action.kind, action.seat, match.turn, move=action.move, faces=action.tiles)
    return play(None, match.pk, order)
