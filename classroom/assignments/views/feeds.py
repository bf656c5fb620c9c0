"""Pages that keep themselves up to date, a part at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import blake2s
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString


@dataclass(frozen=True)
class Part:
    id: str
    template: str
    context: dict[str, Any]
    key: object = None
    """All that a costly part shows, so that it is drawn only when that has changed."""

    def draw(self, held: frozenset[str] = frozenset()) -> tuple[str, SafeString | None]:
        """Its stamp, and its markup unless the browser holds that stamp."""
        inside = self._inside() if self.key is None else None
        stamp = blake2s(repr((self.id, self.key, inside)).encode(), digest_size=6).hexdigest()
        if stamp in held:
            return stamp, None
        wrapper = '<div id="{}" data-stamp="{}">{}</div>'
        return stamp, format_html(wrapper, self.id, stamp, inside or self._inside())

    def _inside(self) -> SafeString:
        return render_to_string(f"assignments/{self.template}.html", self.context)


Slots = Mapping[str, list[Part]]


def drawn(slots: Slots) -> dict[str, list[SafeString | None]]:
    return {name: [part.draw()[1] for part in parts] for name, parts in slots.items()}


def feed(request: HttpRequest, slots: Slots, **news: object) -> JsonResponse:
    held = frozenset(request.GET.get("held", "").split("."))
    changes = {
        name: [
            {"id": part.id, "stamp": stamp, "html": html}
            for part in parts
            for stamp, html in [part.draw(held)]
        ]
        for name, parts in slots.items()
    }
    return JsonResponse({"slots": changes, **news})
