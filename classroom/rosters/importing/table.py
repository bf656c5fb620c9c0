"""Turns the rows of one table into children, and says why it leaves a row out."""

import re
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from classroom.rosters.importing import bare_lists, limits, non_children
from classroom.rosters.importing.columns import Table, describe_columns, map_columns
from classroom.rosters.importing.headings import SPANISH_NAME, heading_strength
from classroom.rosters.importing.names import Split, bare_name, split_name
from classroom.rosters.importing.records import (
    FULL_NAME_ROLES,
    NAMING_ROLES,
    Child,
    Choices,
    Reading,
    Role,
    RosterError,
    Row,
    Skipped,
)
from classroom.rosters.importing.text import folded

LOST_LETTERS = re.compile(r"\ufffd|\?\?|\w\?\w")
ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)  # what Excel makes of a long id
COMMENT = re.compile(r"#+ [^\W\d]")
CLASS_TITLE = re.compile(
    r"(?:class|clase|grupo|unidad|клас|паралелка)?[ :]*(\d{1,2}[º°.-]? ?[^\W\d])(?: клас)?:?",
    re.IGNORECASE,
)
PLACEHOLDERS = ("-", "–", "—", "N/A", "n/a", "#N/A", "NULL", "null", "\\N")


def read_table(table: Table, choices: Choices, reading: Reading) -> list[Child]:
    """The table's children. Its columns, skipped rows and questions are added to `reading`."""
    limits.check_row_count(len(table.body))
    table = bare_lists.settled(table, choices, reading)
    mapping = map_columns(table, choices, reading)
    if not reading.columns:
        reading.columns = describe_columns(table, mapping)
        reading.heading_line = table.heading.line
    if not any(role in mapping for role in NAMING_ROLES):
        text = _("Cannot find the children: no column holds names. Say which one does.")
        reading.ask("columns", text, {}, choices)
        return []
    for row in table.titles:
        reading.skipped.append(Skipped(row.line, _first_text(row), _("Above the headings")))
    reader = RowReader(table, mapping, choices, reading)
    sections = _sections(table)
    section = next((sections[row.line] for row in table.titles[::-1] if row.line in sections), "")
    children = []
    for row in table.body:
        section = sections.get(row.line, section)
        child, fault = reader.read(row)
        if fault:
            name = child.full_name or _first_text(row)
            reading.skipped.append(Skipped(row.line, name[: limits.MAX_NAME_LENGTH], fault))
        else:
            children.append(replace(child, class_name=child.class_name or section))
    return _with_merged_classes(children)


def _sections(table: Table) -> dict[int, str]:
    """By line, the titles such as "Class 3B" that divide a list into several classes."""
    titles = {
        row.line: title[1]
        for row in (*table.titles, *table.body)
        if (title := CLASS_TITLE.fullmatch(" ".join(filter(None, row.cells))))
    }
    return titles if len(set(titles.values())) > 1 else {}


def _first_text(row: Row) -> str:
    return next(filter(None, row.cells))[: limits.MAX_NAME_LENGTH]


def _with_merged_classes(children: list[Child]) -> list[Child]:
    """A class written once, in a cell merged down its children's rows, belongs to them all."""
    named = [child.class_name for child in children if child.class_name]
    blanks = len(children) - len(named)
    if blanks < max(len(named), 2) or len(set(named)) < len(named) or not children[0].class_name:
        return children
    filled = children[:1]
    for child in children[1:]:
        filled.append(replace(child, class_name=child.class_name or filled[-1].class_name))
    return filled


@dataclass(frozen=True)
class RowReader:
    table: Table
    mapping: dict[Role, int]
    choices: Choices
    reading: Reading

    def read(self, row: Row) -> tuple[Child, str]:
        """The row's child, and the reason to leave the row out, if there is one."""
        if fault := self._fault_in_row(row):
            return Child(self._cell(row, Role.GIVEN) or self._whole_name(row)), fault
        self._check_intact(row)
        given, family = self._name(row)
        class_name = self._cell(row, Role.YEAR) + self._cell(row, Role.CLASS)
        school_id = self._cell(row, Role.SCHOOL_ID)
        if ROUNDED_NUMBER.fullmatch(school_id) or len(school_id) > limits.MAX_ID_LENGTH:
            school_id = ""
        return Child(given, family, class_name, school_id), non_children.fault_in_name(
            given, family
        )

    def _cell(self, row: Row, role: Role) -> str:
        text = row.cell(self.mapping.get(role))
        return "" if text in PLACEHOLDERS else text

    def _whole_name(self, row: Row) -> str:
        text = self._cell(row, Role.FULL) or self._cell(row, Role.FULL_FAMILY_FIRST)
        return bare_name(text)

    def _fault_in_row(self, row: Row) -> str:
        names = [self._cell(row, Role.GIVEN), self._cell(row, Role.FAMILY), self._whole_name(row)]
        names = [name for name in names if name]
        if names and heading_strength(Row(row.line, names)) == (True, len(names)):
            return _("Headings")
        if len(names) == 1 and non_children.is_note(names[0]):
            return non_children.not_a_name()
        if COMMENT.match(row.cell(0)):
            return non_children.not_a_name()
        if len(names) == 2 and non_children.is_note(names[0]) and names[1][0].isdigit():
            return non_children.not_a_name()  # "Total", "25"
        role, status = self._cell(row, Role.PERSON_TYPE), self._cell(row, Role.STATUS)
        status_heading = self.table.heading.cell(self.mapping.get(Role.STATUS))
        return non_children.fault_in_membership(role, status, status_heading)

    def _check_intact(self, row: Row) -> None:
        width = len(self.table.heading.cells)
        if width and any(row.cells[width:]):
            message = _(
                "Row %(line)d has more cells than there are headings. "
                "Put quotation marks round a name that holds a comma."
            )
            raise RosterError(message % {"line": row.line})
        roles = (Role.GIVEN, Role.FAMILY, *FULL_NAME_ROLES)
        if any(LOST_LETTERS.search(self._cell(row, role)) for role in roles):
            message = _(
                "Letters in row %(line)d were lost when the file was saved. "
                "Save it again as XLSX or as CSV UTF-8."
            )
            raise RosterError(message % {"line": row.line})

    def _name(self, row: Row) -> tuple[str, str]:
        given = bare_name(self._cell(row, Role.GIVEN))
        family = f"{self._cell(row, Role.FAMILY)} {self._cell(row, Role.SECOND_FAMILY)}".strip()
        whole = self._whole_name(row)
        if not whole or (given and family):
            return given, family
        if given:
            return given, whole.replace(given, "", 1).strip(" ,")
        if family:
            return whole.replace(family, "", 1).strip(" ,"), family
        return self._split(whole, family_first=not self._cell(row, Role.FULL))

    def _split(self, whole: str, *, family_first: bool) -> tuple[str, str]:
        if len(whole) > 2 * limits.MAX_NAME_LENGTH:
            return whole, ""
        index = self.mapping[Role.FULL_FAMILY_FIRST if family_first else Role.FULL]
        spanish = bool(SPANISH_NAME.search(folded(self.table.heading.cell(index))))
        if name := split_name(whole, family_first=family_first, spanish=spanish):
            return name
        splits = {
            rule: split_name(whole, family_first=family_first, rule=rule) or (whole, "")
            for rule in Split
        }
        labels = {
            Split.ONE_GIVEN: _("One given name: %(given)s | %(family)s"),
            Split.ONE_FAMILY: _("One family name: %(given)s | %(family)s"),
            Split.TWO_FAMILY: _("Two family names: %(given)s | %(family)s"),
        }
        alike = [Split.TWO_FAMILY] if splits[Split.TWO_FAMILY] == splits[Split.ONE_GIVEN] else []
        options = {
            rule.value: labels[rule] % {"given": given, "family": family}
            for rule, (given, family) in splits.items()
            if rule not in alike
        }
        text = _("Where does the family name begin in long names such as “%(name)s”?")
        text %= {"name": whole}
        answer = self.reading.ask("long-names", text, options, self.choices, alike)
        return splits[Split(answer)] if answer else (whole, "")
