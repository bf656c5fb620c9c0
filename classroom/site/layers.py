"""The channel layer of the embedded mode."""

import time

from channels.layers import InMemoryChannelLayer


class MemoryLayer(InMemoryChannelLayer):
    """Expires messages once a second; Channels scans every channel on every message."""

    _next_expiry = 0.0

    def _clean_expired(self) -> None:
        now = time.monotonic()
        if now >= self._next_expiry:
            self._next_expiry = now + 1
            super()._clean_expired()  # type: ignore[misc]
