"""The options that fit a game to a class, and their checks."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from games.engine.board import OPERATIONS
from games.engine.messages import Message, gettext_noop
from games.engine.notation import standard_signs

RANGES = {"max_number": (5, 12), "rack_size": (5, 10), "round_limit": (1, 100)}


class RulesError(ValueError):
    """An unknown game or preset, or a bad option. `option` names the option at fault."""

    def __init__(self, message: Message, option: str | None = None) -> None:
        super().__init__(message, option)
        self.message = message
        self.option = option

    def __str__(self) -> str:
        return str(self.message)


@dataclass(frozen=True)
class Options:
    operations: tuple[str, ...] = ()
    brackets: bool = False
    implied_times: bool = False
    whole_numbers: bool = False
    zero_limit: bool = False
    spare_operators: bool = False
    needs_operation: bool = False
    max_number: int | None = None
    rack_size: int | None = None
    challenges: bool = False
    longest_run: bool = False
    announce_score: bool = False
    round_limit: int | None = None


_UNSET = {option.name: option.default for option in fields(Options)}


def override(preset: Options, changes: Mapping[str, object], offered: Collection[str]) -> Options:
    """Apply a teacher's changes. Another game's option may be named only to leave it unset."""
    values: dict[str, Any] = {}
    for name, value in changes.items():
        if name in offered:
            values[name] = _checked(name, value)
        elif name not in _UNSET or value:
            template = gettext_noop("This game has no option “%(option)s”.")
            raise RulesError(Message.of(template, option=name[:40]), name)
    options = replace(preset, **values)
    if options.implied_times and not (options.brackets and "×" in options.operations):
        if "implied_times" not in values:
            return replace(options, implied_times=False)
        template = gettext_noop("Multiplying by brackets (implied_times) needs brackets and ×.")
        raise RulesError(Message(template), "implied_times")
    return options


def _checked(name: str, value: object) -> object:
    if name == "operations":
        return _operations(value)
    if name in RANGES:
        low, high = RANGES[name]
        if value is None or (type(value) is int and low <= value <= high):
            return value
        template = gettext_noop("“%(option)s” must be a whole number from %(low)s to %(high)s.")
        raise RulesError(Message.of(template, option=name, low=low, high=high), name)
    if not isinstance(value, bool):
        template = gettext_noop("“%(option)s” must be true or false.")
        raise RulesError(Message.of(template, option=name), name)
    return value


def _operations(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        value = [sign for sign in value if not sign.isspace()]
    if isinstance(value, list | tuple) and all(isinstance(sign, str) for sign in value):
        signs = {standard_signs(sign) for sign in value}
        if signs and signs <= set(OPERATIONS):
            return tuple(sign for sign in OPERATIONS if sign in signs)
    template = gettext_noop("Choose one or more operations from %(signs)s.")
    raise RulesError(Message.of(template, signs=" ".join(OPERATIONS)), "operations")
