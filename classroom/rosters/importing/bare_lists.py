"""Settles what the shape of a whole list says, where no single line can."""

import re
from dataclasses import replace

from django.utils.translation import gettext as _

from classroom.rosters.importing.columns import Table
from classroom.rosters.importing.names import LIST_MARKER, bare_name
from classroom.rosters.importing.non_children import is_note
from classroom.rosters.importing.records import Choices, Reading, Row

TWO_WHOLE_NAMES = re.compile(r"[^\s,]+ [^\s,]+, ?[^\s,]+ [^\s,]+")
FEWEST_FOR_A_PATTERN = 2


def settled(table: Table, choices: Choices, reading: Reading) -> Table:
    """A single column without a known heading, less its title and with one child on each row."""
    if table.heading.cells or not table.body or table.width != 1:
        return table
    return _with_commas_settled(_without_title(table, choices, reading), choices, reading)


def _without_title(table: Table, choices: Choices, reading: Reading) -> Table:
    """A first line that is unlike all the others may be an unknown heading, or a child."""
    first, *rest = table.body
    line = first.cell(0)
    names = [row.cell(0) for row in rest if not is_note(bare_name(row.cell(0)))]
    if choices.heading_line is not None or len(names) < FEWEST_FOR_A_PATTERN:
        return table
    if is_note(line) or LIST_MARKER.match(line):
        return table
    titled = replace(table, titles=[first], body=rest)
    if all(map(LIST_MARKER.match, names)):
        return titled
    is_shorter = " " not in line and all(" " in name for name in names)
    stands_apart = rest[0].line > first.line + 1 and rest[-1].line - rest[0].line < len(rest)
    if not (is_shorter or stands_apart):
        return table
    text = _("Is the first line, “%(line)s”, a child?") % {"line": line}
    options = {"child": _("Yes, a child"), "heading": _("No, a heading")}
    return titled if reading.ask("first-line", text, options, choices) == "heading" else table


def _with_commas_settled(table: Table, choices: Choices, reading: Reading) -> Table:
    """ "Ana Gil, Ben Lee" is two children, but "Gil Paz, Ana Sol" is one."""
    lines = [row.cell(0) for row in table.body]
    if not all(map(TWO_WHOLE_NAMES.fullmatch, lines)):
        return table
    text = _("Is “%(line)s” one child or two?") % {"line": lines[0]}
    options = {"one": _("One child, family name first"), "two": _("Two children")}
    if reading.ask("commas", text, options, choices) != "two":
        return table
    halves = [
        Row(row.line, [half.strip()]) for row in table.body for half in row.cell(0).split(",")
    ]
    return replace(table, body=halves)
