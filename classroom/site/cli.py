"""The `sumtiles` command: every management command is a subcommand."""

import os
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "classroom.site.settings")
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Sumtiles {version('sumtiles')}")
        return
    try:
        # Read now: Django would hide a bad setting behind "Unknown command".
        _ = settings.INSTALLED_APPS
        execute_from_command_line(["sumtiles", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"Sumtiles cannot start. {error}")
