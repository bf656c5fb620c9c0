"""The channel groups that hear of matches."""

from classroom.common import realtime
from games.matches import frames
from games.matches.table import Table


def match_group(match_id: int) -> str:
    """Its messages hold every rack, so only `MatchConsumer` may join it."""
    return f"match.{match_id}"


def class_group(class_id: int) -> str:
    """Hears `table.changed`, with the ids of the `match` and its `students`, and no secret."""
    return f"matches.{class_id}"


def tell_table(table: Table, moves_from: int) -> None:
    event = {"type": "match.changed", "frame": frames.frame_of(table, moves_from)}
    realtime.publish(match_group(table.match.pk), event)


def tell_class(table: Table) -> None:
    event = {"type": "table.changed", "match": table.match.pk, "students": list(table.icons)}
    realtime.publish(class_group(table.match.classroom_id), event)
