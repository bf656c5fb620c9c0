"""Values that only the holder of the server's secret can work out."""

import secrets

from django.utils.crypto import salted_hmac


def new_seed() -> str:
    return secrets.token_hex(16)


def derive(purpose: str, *parts: object) -> bytes:
    """Changing this would void every printed card."""
    message = "\n".join(map(str, parts))
    return salted_hmac(f"sumtiles.{purpose}.1", message, algorithm="sha256").digest()
