"""Backups, through the real commands. The sample school is the first release's."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from django.test import Client

from classroom.rosters.models import Student
from classroom.site.backups import lines
from classroom.skills.model.learner import Learner
from classroom.skills.model.questions import Question
from classroom.skills.models import Evidence, Rating
from classroom.skills.services.rating import rebuild_all, rebuild_outdated
from classroom.skills.services.recording import Occasion, record_answer
from games.engine.facts import Fact, Skill
from games.matches.models import Match
from harness import schema
from harness.installation import Installation
from harness.school import audit

RELEASES = sorted(Path(__file__).with_name("releases").glob("*.zip"))
SCHOOL = RELEASES[0]


@pytest.fixture
def site(tmp_path):
    with Installation(tmp_path / "site") as site:
        yield site


def contents(backup):
    """The key, and each table's rows by column name, without the note of the last backup."""
    with zipfile.ZipFile(backup) as archive:
        tables = json.loads(archive.read("manifest.json"))["tables"]
        return {"key": archive.read("secret-key")} | {
            name: sorted(
                json.dumps(
                    dict(zip(table["columns"], json.loads(row), strict=True)), sort_keys=True
                )
                for row in archive.read(name).splitlines()
            )
            for name, table in tables.items()
            if name != "tables/site_pulse.jsonl"
        }


def backup_of(site):
    site.run("backup", site.folder / "school.zip")
    return site.folder / "school.zip"


def use_everything(link):
    """Runs in the restored installation."""

    def ratings():
        rows = Rating.objects.order_by("student")
        return [(row.pk, Learner.from_json(row.learner).to_json()) for row in rows]

    while rebuild_outdated():  # as the first start does
        pass
    stored = ratings()
    rebuild_all()
    teacher = Client()
    teacher.get(link)
    matches = Match.objects.filter(classroom__teachings__teacher=teacher.session["_auth_user_id"])
    return {
        "children": Student.objects.count(),
        "ratings_rebuild_the_same": stored == ratings() != [],
        "replays": list({teacher.get(f"/matches/{m.pk}/replay/").status_code for m in matches}),
        "logs_that_differ": audit()["logs_that_differ"],
    }


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_what_a_release_stored_opens_whole(site, release):
    known = json.loads(release.with_suffix(".json").read_text())["classes"]
    site.run("restore", release)
    now = contents(backup_of(site))
    for table, rows in contents(release).items():
        assert len(now[table]) >= len(rows), table
    assert site.call(f"{__name__}.use_everything", link=known[0]["teacher"]) == {
        "children": sum(len(classroom["students"]) for classroom in known),
        "ratings_rebuild_the_same": True,
        "replays": [200],
        "logs_that_differ": [],
    }


@pytest.mark.services
def test_a_school_moves_from_sqlite_to_postgresql_whole(site, tmp_path, postgresql_server):
    site.run("restore", SCHOOL)
    laptop = backup_of(site)
    with Installation(tmp_path / "s", DATABASE_URL=postgresql_server.new_database()) as new:
        new.run("restore", laptop)
        assert contents(backup_of(new)) == contents(laptop)
        # New rows get ids after the restored ones.
        new.call("harness.school.seat_class", children=2, preset="add")

        server = new.serve()
        new.environment["SUMTILES_DATA"] = str(tmp_path / "another-machine")
        assert "Stop every serve" in new.run("restore", laptop, check=False).stderr
        assert "another secret key" in new.run("serve", "--port", "0", check=False).stderr
        server.kill()


def test_restore_saves_what_it_replaces_and_a_bad_file_replaces_nothing(site, tmp_path):
    schema.put_in(site)
    site.call("harness.school.seat_school", children=2, presets=["add"])
    before = contents(backup_of(site))

    cut_short, lost_rows = tmp_path / "cut-short.zip", tmp_path / "lost-rows.zip"
    cut_short.write_bytes(SCHOOL.read_bytes()[:9000])
    with zipfile.ZipFile(SCHOOL) as whole, zipfile.ZipFile(lost_rows, "w") as broken:
        for name in whole.namelist():
            broken.writestr(name, b"" if "matches_turn" in name else whole.read(name))
    assert "is damaged" in site.run("restore", cut_short, check=False).stderr
    assert "has lost rows" in site.run("restore", lost_rows, check=False).stderr

    saved = site.run("restore", SCHOOL).stdout.splitlines()[0].rpartition(" in ")[2]
    assert contents(saved) == before


def test_restore_works_over_a_damaged_database_and_keeps_it(site):
    site.data.mkdir()
    (site.data / "sumtiles.sqlite3").write_bytes(b"not a database" * 1000)
    assert "restore a backup" in site.run("serve", "--port", "0", check=False).stderr
    beside_it = shutil.copy(SCHOOL, site.data / "sumtiles.sqlite3.zip")
    site.run("restore", beside_it)
    [kept] = site.data.glob("backups/*-damaged.zip")
    assert zipfile.Path(kept, "sumtiles.sqlite3").read_bytes().startswith(b"not a database")
    assert kept.stat().st_mode & 0o777 == 0o600


def test_an_upgrade_is_backed_up_first(site):
    site.run("migrate", "rosters")
    site.run("migrate")
    [backup] = site.data.glob("backups/*-before-upgrade.zip")
    assert "tables/rosters_student.jsonl" in contents(backup)
    assert "tables/matches_match.jsonl" not in contents(backup)

    # Restoring an older layout upgrades it, under its own key.
    (site.data / "secret-key").write_text("another key " * 5)
    site.run("restore", backup)
    again = max(site.data.glob("backups/*-before-upgrade.zip"))
    assert again != backup
    assert contents(again)["key"] == contents(backup)["key"]
    with closing(sqlite3.connect(site.data / "sumtiles.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM matches_match").fetchone() == (0,)


@pytest.mark.postgresql
def test_a_line_gives_back_each_value_exactly(cast):
    text, seconds = '["Zoë\\\n\u2028😀", 1]', 0.1 + 0.2
    occasion = Occasion(cast.ana.pk, cast.classroom, text, text)
    question = Question(Fact(Skill.MULTIPLICATION, 7, 8))
    record_answer("key", occasion, question, None, seconds=seconds + 2)
    [[line]] = lines.batches_of(Evidence)
    fields = lines.fields_of(Evidence)
    read = {f.attname: f.to_python(v) for f, v in zip(fields, json.loads(line), strict=True)}
    assert read == Evidence.objects.values().get()
    assert (read["source"], read["seconds"], line.count("\n")) == (text, seconds + 2, 1)
