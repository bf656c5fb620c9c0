"""Starts Sumtiles without the packages that only developers have."""

import re
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.utils import canonicalize_name

LOCK = Path(__file__).parents[2] / "requirements.lock"


def hiding_other_packages():
    """A line of Python, after which only what `requirements.lock` installs can be imported."""
    locked = {"sumtiles", *re.findall(r"^([\w.-]+)==", LOCK.read_text(), re.MULTILINE)}
    hidden = [
        module
        for module, owners in packages_distributions().items()
        if module.isidentifier() and locked.isdisjoint(map(canonicalize_name, owners))
    ]
    return f"import sys; [sys.modules.setdefault(name, None) for name in {hidden!r}]"
