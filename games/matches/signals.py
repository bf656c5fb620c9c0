"""What happened to a match. Sent inside the transaction."""

from django.dispatch import Signal

match_ended = Signal()  # match: its seats already hold their scores and ranks
bot_awaited = Signal()  # match
