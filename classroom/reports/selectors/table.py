"""The class's heatmap as rows for a spreadsheet: one for each child and skill."""

from django.utils.translation import gettext as _

from classroom.reports.files.spreadsheets import Rows, Value
from classroom.reports.labels import percent
from classroom.reports.scope import Scope
from classroom.reports.selectors.classes import Child, class_report
from classroom.skills.labels import BAND_NAMES, COMMON_CORE, SKILL_NAMES, TREND_NAMES
from classroom.skills.model.facts import Skill
from classroom.skills.model.profile import Band


def class_table(scope: Scope) -> Rows:
    report = class_report(scope)
    heading = [
        _("Child"),
        _("Skill"),
        "Common Core",
        _("Tried"),
        _("Right answers"),
        _("Level"),
        _("Chance in 100"),
        _("Low estimate"),
        _("High estimate"),
        _("Trend"),
        _("Needs help"),
        _("Possible"),
        _("Used"),
        _("Avoids it"),
        _("First day"),
        _("Last day"),
    ]
    rows = [_row(scope, child, skill) for child in report.children for skill in report.skills]
    return [heading, *rows]


def _row(scope: Scope, child: Child, skill: Skill) -> list[Value]:
    summary = child.overview.skills[skill]
    standing, counts = summary.standing, summary.counts
    is_rated = standing.band is not Band.NOT_ENOUGH
    chances = (standing.chance, standing.low, standing.high)
    return [
        child.name,
        str(SKILL_NAMES[skill]),
        " ".join(COMMON_CORE[skill]),
        counts.tried,
        counts.right,
        str(BAND_NAMES[standing.band]),
        *(percent(chance) if is_rated else None for chance in chances),
        str(TREND_NAMES[summary.trend]) if summary.trend else None,
        _("Yes") if skill in child.needs else None,
        counts.offered,
        counts.used,
        _("Yes") if skill in child.overview.avoided else None,
        scope.first,
        scope.last,
    ]
