"""The secret key, made on first use and kept in the data folder."""

import secrets
from pathlib import Path

from filelock import FileLock

FILE_NAME = "secret-key"
SHORTEST = 50


def read_or_create(data: Path) -> str:
    path = data / FILE_NAME
    if not path.exists():
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Processes that start together must all end up with the same key.
        with FileLock(data / "secret-key.lock"):
            if not path.exists():
                store(data, secrets.token_urlsafe(SHORTEST))
    return path.read_text(encoding="utf-8").strip()


def store(data: Path, key: str) -> None:
    draft = data / f"{FILE_NAME}.new"
    draft.touch(mode=0o600)
    draft.write_text(key, encoding="utf-8")
    draft.replace(data / FILE_NAME)
