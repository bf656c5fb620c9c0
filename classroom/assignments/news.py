"""Hints to open pages that a class's work has changed. They carry no data."""

from classroom.common.realtime import publish


def everyone_group(class_id: int) -> str:
    return f"work.{class_id}"


def teachers_group(class_id: int) -> str:
    return f"work.{class_id}.teachers"


def tell_everyone(class_id: int) -> None:
    publish(everyone_group(class_id), {"type": "work.changed"})


def tell_teachers(class_id: int) -> None:
    publish(teachers_group(class_id), {"type": "work.changed"})
