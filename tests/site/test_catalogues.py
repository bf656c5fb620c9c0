"""`scripts/translations`, on a tiny project of its own. scripts/lint runs it on the real one."""

import shutil

import pytest

from scripts import catalogues

pytestmark = pytest.mark.skipif(not shutil.which("xgettext"), reason="needs GNU gettext")

SOURCE = """
gettext("Hello, %(name)s")
ngettext("%(count)s tile", "%(count)s tiles", 2)
pgettext("verb", "Seat")
"""
TEMPLATE = "{% load i18n %}{% blocktranslate %}<b>Go</b>{% endblocktranslate %}"
SPANISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Language: es\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

msgid "Hello, %(name)s"
msgstr "Hola, %(name)s"

msgid "%(count)s tile"
msgid_plural "%(count)s tiles"
msgstr[0] "%(count)s ficha"
msgstr[1] "%(count)s fichas"

msgctxt "verb"
msgid "Seat"
msgstr "Sentar"

msgid "<b>Go</b>"
msgstr "<b>Ir</b>"

msgid "Long gone"
msgstr "Ya no está"
"""
CATALOGUE = catalogues.LOCALE / "es/LC_MESSAGES/django.po"


@pytest.fixture(scope="module")
def sound_project(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    for folder in (*catalogues.SOURCES, CATALOGUE.parent, "tests"):
        (root / folder).mkdir(parents=True)
    (root / "games/text.py").write_text(SOURCE)
    (root / "templates/page.html").write_text(TEMPLATE)
    (root / "tests/test_text.py").write_text('gettext("Only in a test")')
    (root / CATALOGUE).write_text(SPANISH, encoding="utf-8")
    assert catalogues.run(root, check_only=False) == []
    return root


@pytest.fixture
def project(sound_project, tmp_path):
    return shutil.copytree(sound_project, tmp_path / "project")


@pytest.fixture(scope="module")
def source(sound_project, tmp_path_factory):
    return catalogues.extract(sound_project, tmp_path_factory.mktemp("scratch"))


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("django.*")}


def test_updating_drops_unused_entries_and_is_stable_when_lines_move(project):
    before = contents(project)
    (project / "games/text.py").write_text("\n\n" + SOURCE)
    assert catalogues.run(project, check_only=False) == []
    assert contents(project) == before
    written = (project / CATALOGUE).read_text(encoding="utf-8")
    assert "Long gone" not in written
    assert "Date" not in written


def test_a_reworded_string_fails_the_check_and_is_never_guessed(project):
    before = contents(project)
    (project / "games/text.py").write_text(SOURCE.replace("Hello", "Hullo"))
    assert catalogues.run(project, check_only=True) == [
        "es: no longer in the source: 'Hello, %(name)s'",
        "es: not in the catalogue: 'Hullo, %(name)s'",
    ]
    assert contents(project) == before
    assert catalogues.run(project, check_only=False) == ["es: not translated: 'Hullo, %(name)s'"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"Sentar"', '""', "not translated: [verb] 'Seat'"),
        ('"%(count)s fichas"', '""', "not translated: '%(count)s tile'"),
        ('msgctxt "verb"', '#, fuzzy\nmsgctxt "verb"', "fuzzy: [verb] 'Seat'"),
        ("Hola, %(name)s", "Hola, %(nombre)s", "placeholders differ: 'Hello, %(name)s'"),
        ("Hola, %(name)s", "Hola, %(name)d", "placeholders differ: 'Hello, %(name)s'"),
        ("%(count)s fichas", "fichas", "placeholders differ: '%(count)s tile'"),
        ("<b>Ir</b>", "<b>Ir", "placeholders differ: '<b>Go</b>'"),
        ("Hola,", "100 % hola,", "a percent sign must be written %%: 'Hello, %(name)s'"),
        ('msgstr[1] "%(count)s fichas"', "", "not translated: '%(count)s tile'"),
        ("(n != 1)", "(n > 1)", "Plural-Forms must be nplurals=2; plural=(n != 1);"),
        ("Sentar", "Dar mesa", "django.mo is stale"),
    ],
)
def test_the_check_names_each_kind_of_fault(project, source, old, new, fault):
    catalogue = project / CATALOGUE
    assert list(catalogues.faults_of(catalogue, source)) == []
    catalogue.write_text(catalogue.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert fault in catalogues.faults_of(catalogue, source)


def test_a_missing_compiled_catalogue_fails_the_check(project, source):
    (project / CATALOGUE).with_suffix(".mo").unlink()
    assert list(catalogues.faults_of(project / CATALOGUE, source)) == ["django.mo is stale"]
