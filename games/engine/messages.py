"""Sentences for players, kept as template and values so that the caller can translate them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self


def gettext_noop(template: str) -> str:
    """Mark a template for the translation catalogue."""
    return template


@dataclass(frozen=True)
class Message:
    template: str
    params: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, template: str, /, **params: object) -> Self:
        return cls(template, tuple((name, str(value)) for name, value in sorted(params.items())))

    def render(
        self, translate: Callable[[str], str] = str, signs: Callable[[str], str] = str
    ) -> str:
        """`translate` gets the template; `signs` gets each value, to write × and ÷ locally."""
        return translate(self.template) % {name: signs(value) for name, value in self.params}

    def __str__(self) -> str:
        return self.render()

    def to_json(self) -> dict[str, Any]:
        return {"template": self.template, "params": dict(self.params)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls.of(data["template"], **data["params"])
