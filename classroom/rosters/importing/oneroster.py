"""Reads the CSV files of OneRoster 1.1 and 1.2.

In 1.1 a user's role is a column of users.csv; 1.2 moves it to roles.csv.
"""

from collections import defaultdict
from collections.abc import Mapping

from django.utils.translation import gettext as _

from classroom.rosters.importing import limits
from classroom.rosters.importing.non_children import fault_in_membership, fault_in_name
from classroom.rosters.importing.records import Child, Reading, RosterError, Row, Skipped
from classroom.rosters.importing.text import folded

REQUIRED_COLUMNS = {
    "users.csv": ("sourcedId", "givenName", "familyName"),
    "roles.csv": ("userSourcedId", "role"),
    "classes.csv": ("sourcedId", "title"),
    "enrollments.csv": ("userSourcedId", "classSourcedId"),
}
Record = dict[str, str]


def read_oneroster(files: Mapping[str, list[Row]], reading: Reading) -> list[Child]:
    """One entry for each class that a student is in, in the order of users.csv."""
    tables = {name: _records(name, files.get(name, [])) for name in REQUIRED_COLUMNS}
    roles: dict[str, list[str]] = defaultdict(list)
    for record in _current(tables["roles.csv"]) or _current(tables["enrollments.csv"]):
        roles[record["usersourcedid"]].append(record.get("role", ""))
    classes = _classes_by_user(tables)
    children: list[Child] = []
    for line, user in tables["users.csv"].items():
        given, family, key = user["givenname"], user["familyname"], user["sourcedid"]
        fault = _fault(user, roles[key]) or fault_in_name(given, family)
        if not fault and key in classes and not classes[key]:
            fault = _("No longer in any class")
        if fault:
            name = f"{given} {family}"[: limits.MAX_NAME_LENGTH]
            reading.skipped.append(Skipped(line, name, fault))
            continue
        school_id = (user.get("identifier") or key)[: limits.MAX_ID_LENGTH]
        children += [Child(given, family, title, school_id) for title in classes.get(key, [""])]
    return children


def _records(name: str, rows: list[Row]) -> dict[int, Record]:
    if not rows:
        return {}
    limits.check_row_count(len(rows) - 1)
    keys = [folded(cell) for cell in rows[0].cells]
    for column in REQUIRED_COLUMNS[name]:
        if column.lower() not in keys:
            message = _("%(file)s in the OneRoster zip has no column “%(column)s”.")
            raise RosterError(message % {"file": name, "column": column})
    return {row.line: {key: row.cell(index) for index, key in enumerate(keys)} for row in rows[1:]}


def _is_current(record: Record) -> bool:
    return not fault_in_membership("", record.get("status", ""))


def _current(records: dict[int, Record]) -> list[Record]:
    return list(filter(_is_current, records.values()))


def _classes_by_user(tables: dict[str, dict[int, Record]]) -> dict[str, list[str]]:
    known = {record["sourcedid"]: record for record in tables["classes.csv"].values()}
    classes: dict[str, list[str]] = {}
    for enrolment in tables["enrollments.csv"].values():
        titles = classes.setdefault(enrolment["usersourcedid"], [])
        key = enrolment["classsourcedid"]
        record = known.get(key, {"title": key})
        if _is_current(enrolment) and _is_current(record) and record["title"] not in titles:
            titles.append(record["title"])
    return classes


def _fault(user: Record, other_roles: list[str]) -> str:
    roles = [user["role"]] if user.get("role") else list(filter(None, other_roles))
    if not roles:
        return _("Not marked as a student")
    if user.get("enableduser", "").lower() == "false":
        return _("Switched off in the school's system")
    return min((fault_in_membership(role, user.get("status", "")) for role in roles), key=len)
