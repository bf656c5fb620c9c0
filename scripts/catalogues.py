"""Keeps the translation catalogues in step with the source. See docs/languages.md."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("classroom", "games", "puzzles", "templates")
LOCALE = Path("classroom/site/locale")
# The board's scripts choose between two forms, so every language must count like English.
PLURAL_FORMS = "nplurals=2; plural=(n != 1);"
# What a translation must carry over: values to fill in, and markup.
FIXED_PART = re.compile(r"%\(\w+\)[-.\d]*[a-z]|%[sd]|\{\w*\}|</?\w[^>]*>")

Key = tuple[str, tuple[str, ...]]
"""A message's context, and its English forms."""


def extract(root: Path, scratch: Path) -> Path:
    """A catalogue of every marked string. makemessages writes where it reads, so it gets a copy."""
    for name in SOURCES:
        unread = shutil.ignore_patterns("locale", "static", "__pycache__")
        shutil.copytree(root / name, scratch / name, ignore=unread)
    (scratch / "locale").mkdir()
    subprocess.run(
        [sys.executable, "-m", "django", "makemessages", "-l", "en", "-v0", "--add-location=file"],
        cwd=scratch,
        env={name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"},
        check=True,
    )
    found = scratch / "locale/en/LC_MESSAGES/django.po"
    _header, _, entries = found.read_text(encoding="utf-8").partition("\n\n")
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"'
    found.write_text(f"{header}\n\n{entries}", encoding="utf-8")
    return found


def update(catalogue: Path, source: Path) -> None:
    merge = ["msgmerge", "--quiet", "--no-fuzzy-matching", "--no-wrap"]
    subprocess.run([*merge, "-o", catalogue, catalogue, source], check=True)
    tidy = ["msgattrib", "--no-obsolete", "--no-wrap", "--force-po"]
    subprocess.run([*tidy, "-o", catalogue, catalogue], check=True)
    subprocess.run(["msgfmt", "-o", catalogue.with_suffix(".mo"), catalogue], check=True)


def faults_of(catalogue: Path, source: Path) -> Iterator[str]:
    wanted, written = _messages(_read(source)), _read(catalogue)
    messages = _messages(written)
    if written.plural_forms != PLURAL_FORMS:
        yield f"Plural-Forms must be {PLURAL_FORMS}"
    for key in wanted.keys() - messages.keys():
        yield f"not in the catalogue: {_quoted(key)}"
    for key, message in messages.items():
        if fault := _fault(message) if key in wanted else "no longer in the source":
            yield f"{fault}: {_quoted(key)}"
    if _compiled(catalogue.with_suffix(".mo")) != _translations(written):
        yield "django.mo is stale"


def _fault(message: Message) -> str | None:
    english, translated = _forms(message.id), _forms(message.string)
    if not all(form.strip() for form in translated):
        return "not translated"
    if message.fuzzy:
        return "fuzzy"
    if len(english) != len(translated):
        return "wrong number of plural forms"
    for original, form in zip(english, translated, strict=True):
        # A singular may spell out its count where English leaves it out.
        if _fixed_parts(form) not in (_fixed_parts(original), _fixed_parts(english[-1])):
            return "placeholders differ"
        if "python-format" in message.flags and "%" in FIXED_PART.sub("", form.replace("%%", "")):
            return "a percent sign must be written %%"
    return None


def _fixed_parts(text: str) -> set[str]:
    return set(FIXED_PART.findall(text.replace("%%", "")))


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def _read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def _messages(catalogue: Catalog) -> dict[Key, Message]:
    def context(message: Message) -> str:
        found: str | bytes = message.context or ""  # Babel leaves it as bytes in a .mo file
        return found.decode() if isinstance(found, bytes) else found

    return {(context(message), _forms(message.id)): message for message in catalogue if message.id}


def _translations(catalogue: Catalog) -> dict[Key, tuple[str, ...]]:
    """Those that msgfmt compiles."""
    usable = {key: each for key, each in _messages(catalogue).items() if not each.fuzzy}
    return {key: _forms(each.string) for key, each in usable.items() if _forms(each.string)[0]}


def _compiled(path: Path) -> dict[Key, tuple[str, ...]] | None:
    if not path.exists():
        return None
    with path.open("rb") as file:
        return _translations(read_mo(file))


def _quoted(key: Key) -> str:
    context, forms = key
    return f"[{context}] {forms[0]!r}" if context else repr(forms[0])


def run(root: Path, *, check_only: bool) -> list[str]:
    """Returns what is wrong with the catalogues, after updating them unless `check_only`."""
    faults = []
    with tempfile.TemporaryDirectory() as scratch:
        source = extract(root, Path(scratch))
        for catalogue in sorted((root / LOCALE).glob("*/LC_MESSAGES/django.po")):
            if not check_only:
                update(catalogue, source)
            language = catalogue.parents[1].name
            faults += [f"{language}: {fault}" for fault in sorted(faults_of(catalogue, source))]
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/translations", description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing")
    check_only = parser.parse_args().check
    if not shutil.which("xgettext"):
        sys.exit("This needs GNU gettext. On Debian or Ubuntu: apt install gettext")
    if faults := run(ROOT, check_only=check_only):
        advice = f"Run scripts/translations, edit the .po files in {LOCALE}, and run it again."
        sys.exit("\n".join([*faults, advice]))


if __name__ == "__main__":
    main()
