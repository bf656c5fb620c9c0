"""Decides which listed children a class already has: by the school's id, then by name and count."""

from collections import defaultdict
from collections.abc import Sequence

from classroom.rosters.importing.records import Child
from classroom.rosters.importing.text import folded


def name_key(child: Child) -> str:
    """The same however the name is capitalised, accented or divided into given and family."""
    return folded(child.given_name + child.family_name)


def id_key(child: Child) -> str:
    """The same after a spreadsheet has dropped the id's leading zeros."""
    return child.school_id.casefold().lstrip("0") or child.school_id


def match_children(listed: Sequence[Child], known: Sequence[Child]) -> list[int | None]:
    """For each listed child, its position in `known`, or None if it is new.

    Each known child is matched at most once, earlier ones first, so namesakes stay apart. Two
    children with different ids are never the same child.
    """
    by_id = {id_key(child): index for index, child in enumerate(known) if child.school_id}
    matches = [by_id.pop(id_key(child), None) for child in listed]
    taken = set(matches)
    by_name: dict[str, list[int]] = defaultdict(list)
    for index, child in enumerate(known):
        if index not in taken:
            by_name[name_key(child)].append(index)
    # Those with an id choose first, since fewer of the known children can be theirs.
    for position in sorted(range(len(listed)), key=lambda index: not listed[index].school_id):
        child = listed[position]
        namesakes = by_name[name_key(child)]
        free = [index for index in namesakes if not (child.school_id and known[index].school_id)]
        if matches[position] is None and free:
            matches[position] = free[0]
            namesakes.remove(free[0])
    return matches
