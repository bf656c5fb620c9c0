"""The names by which puzzles are sorted and asked for: themes, times tables and bands."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from games.engine.messages import Message, gettext_noop
from games.engine.rules import Rules

TABLES = range(2, 13)
LAST_EASY_TABLE = 6  # 2 × 7 is more than any tile
TABLE_SIGNS = ("×", "÷")
COUNT = ","
"""The sign of a fact of counting, such as `6,7`."""


class Theme(StrEnum):
    ADD = "+"
    SUBTRACT = "-"
    MULTIPLY = "×"
    DIVIDE = "÷"
    ORDER = "order-of-operations"
    BRACKETS = "brackets"
    EXTENDING = "extending"
    CHAIN = "chain"
    BONUS = "bonus"
    BLANK = "blank"
    COUNTING_ON = "counting-on"
    COUNTING_BACK = "counting-back"
    GAP = "gap"
    TOUCHING = "touching"


class Band(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


THEME_TITLES: dict[str, str] = {
    Theme.ADD: gettext_noop("Addition"),
    Theme.SUBTRACT: gettext_noop("Subtraction"),
    Theme.MULTIPLY: gettext_noop("Multiplication"),
    Theme.DIVIDE: gettext_noop("Division"),
    Theme.ORDER: gettext_noop("Order of operations"),
    Theme.BRACKETS: gettext_noop("Brackets"),
    Theme.EXTENDING: gettext_noop("Making a line longer"),
    Theme.CHAIN: gettext_noop("Chains of ="),
    Theme.BONUS: gettext_noop("Bonus squares"),
    Theme.BLANK: gettext_noop("Blank tiles"),
    Theme.COUNTING_ON: gettext_noop("Counting on"),
    Theme.COUNTING_BACK: gettext_noop("Counting back"),
    Theme.GAP: gettext_noop("Filling a gap"),
    Theme.TOUCHING: gettext_noop("Touching many tiles"),
}
BAND_TITLES: dict[int, str] = {
    Band.EASY: gettext_noop("Easy"),
    Band.MEDIUM: gettext_noop("Medium"),
    Band.HARD: gettext_noop("Hard"),
}


class ImpossibleOrderError(ValueError):
    """No puzzle under these rules can be what was asked for."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def themes_of(rules: Rules) -> tuple[Theme, ...]:
    """The themes that a puzzle under these rules can have."""
    if rules.game == "sequence":
        return Theme.COUNTING_ON, Theme.COUNTING_BACK, Theme.GAP, Theme.TOUCHING, Theme.BONUS
    options = rules.options
    themes = [Theme(sign) for sign in options.operations]
    if "×" in options.operations:
        themes.append(Theme.ORDER)
    if options.brackets:
        themes.append(Theme.BRACKETS)
    return (*themes, Theme.EXTENDING, Theme.CHAIN, Theme.BONUS, Theme.BLANK)


def bands_of(theme: str) -> tuple[Band, ...]:
    """An easy puzzle is one plain fact, which leaves no room for some themes."""
    too_long = (Theme.ORDER, Theme.BRACKETS, Theme.EXTENDING, Theme.CHAIN)
    return (Band.MEDIUM, Band.HARD) if theme in too_long else tuple(Band)


def table_tag(sign: str, table: int) -> str:
    return f"{sign}{table}"


def fact_tag(sign: str, left: int, right: int) -> str:
    """`7 × 8` and `8 × 7` are one fact."""
    if sign in ("+", "×", COUNT):
        left, right = sorted((left, right))
    return f"{left}{sign}{right}"


@dataclass(frozen=True)
class Order:
    """What puzzles are wanted. A part that is left out may be anything."""

    theme: str = ""
    band: int = 0
    table: int = 0
    """A times table, for the themes × and ÷."""

    @property
    def tag(self) -> str:
        return table_tag(self.theme, self.table) if self.table else self.theme

    def check(self, rules: Rules) -> None:
        """Raises `ImpossibleOrderError`."""
        if self.theme and self.theme not in themes_of(rules):
            template = gettext_noop("These rules have no puzzles on that theme.")
        elif self.table and (self.theme not in TABLE_SIGNS or self.table not in TABLES):
            template = gettext_noop("Times tables, 2 to 12, go with multiplication or division.")
        elif self.band and self.band not in bands_of(self.theme):
            template = gettext_noop("That theme has no puzzles of that difficulty.")
        else:
            return
        raise ImpossibleOrderError(Message(template))
