"""An empty, migrated SQLite database, kept between runs because migrating is slow."""

import hashlib
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from filelock import FileLock

from harness.installation import Installation

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / ".pytest_cache" / "schemas"
DATABASE = "sumtiles.sqlite3"


def kept() -> Path:
    """Named after the migrations, so that a change to any of them starts afresh."""
    digest = hashlib.sha256(django.__version__.encode())
    for package in ("classroom", "games", "puzzles"):
        for migration in sorted((ROOT / package).glob("**/migrations/*.py")):
            digest.update(migration.name.encode() + migration.read_bytes())
    path = FOLDER / f"{digest.hexdigest()[:16]}.sqlite3"
    FOLDER.mkdir(parents=True, exist_ok=True)
    with FileLock(FOLDER / "lock"):  # other test processes want it too
        if not path.exists():
            with TemporaryDirectory(dir=FOLDER) as folder, Installation(Path(folder)) as site:
                site.run("migrate")
                (site.data / DATABASE).replace(path)
    return path


def put_in(site: Installation) -> None:
    """For a test that is not about an installation's first start."""
    site.data.mkdir()
    shutil.copy(kept(), site.data / DATABASE)
