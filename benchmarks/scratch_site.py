"""Importing this starts Django on a new SQLite database, which is deleted at exit."""

import os
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

_folder = TemporaryDirectory(prefix="sumtiles-benchmark-")
os.environ.update(SUMTILES_DATA=_folder.name, DJANGO_SETTINGS_MODULE="classroom.site.settings")
for _name in ("DATABASE_URL", "REDIS_URL"):
    os.environ.pop(_name, None)
django.setup()
call_command("migrate", verbosity=0)
