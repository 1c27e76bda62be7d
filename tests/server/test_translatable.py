"""Every word that a user reads passes through the catalogue."""

import re

import pytest

from engine.core.language import ENGLISH
from server.runtime.settings import Settings
from server.web.languages import installed_languages, speak
from tests.support import pseudo
from tests.support.legs.plans import PLAN_WORDS
from tests.support.server import ROOT
from tests.support.tour import NAMES, TOUR

SCANS = {".py": pseudo.bare_prose_in_python, ".html": pseudo.bare_prose_in_template, ".js": pseudo.bare_prose_in_script}
FILES = [path.relative_to(ROOT).as_posix() for path in (*pseudo.PYTHON, *pseudo.TEMPLATES, *pseudo.SCRIPTS)]
TYPED = [*NAMES, *PLAN_WORDS, "Christopher Williams", "Late"]


@pytest.fixture
def settings(tmp_path, seeded_secrets):
    return Settings(tmp_path)


@pytest.fixture
def speaking(app):
    """Has every browser ask for that language."""

    def ask_for(language):
        app.extensions["languages"][language.code] = language
        onward = app.wsgi_app
        app.wsgi_app = lambda environ, start: onward(environ | {"HTTP_ACCEPT_LANGUAGE": language.code}, start)
        return app

    yield ask_for
    speak(ENGLISH)


@pytest.mark.parametrize("file", FILES)
def test_the_source_has_no_sentence_outside_a_message(file):
    path = ROOT / file
    assert SCANS[path.suffix](path.read_text(encoding="utf-8")) == []


@pytest.mark.slow
@pytest.mark.parametrize("leg", TOUR)
def test_every_word_of_every_page_passes_through_the_catalogue(speaking, leg):
    found = {}
    for label, page in TOUR[leg](speaking(pseudo.pseudo_language())):
        assert page.attributes("lang") == ["uk"], label
        found |= dict.fromkeys(pseudo.untranslated(page.html, TYPED) - found.keys(), label)
    assert not found, "\n".join(f"{label}: {text}" for text, label in found.items())


@pytest.mark.parametrize(
    "html",
    [
        "<p>⟦You win ⟧3 chips</p>",
        "<p>⟦Keep ⟧0.618</p>",
        '<svg aria-label="A chart"/>',
        '<b translate="no">Hope</b> left',
    ],
)
def test_a_bare_word_or_figure_on_a_page_would_be_found(html):
    assert len(pseudo.untranslated(html)) == 1


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        (".py", 'words = f"You lead by {lead}."'),
        (".py", 'words = say("You win." if won else "You lose.")[:1]'),
        (".html", '<p>{{ say("You win.") }} again</p>'),
        (".html", '{{ "You win." if won }}'),
        (".js", 'warn("No connection.");'),
    ],
)
def test_a_bare_sentence_in_the_source_would_be_found(suffix, source):
    assert SCANS[suffix](source)


@pytest.mark.slow
def test_no_message_hides_a_figure_from_the_languages_notation():
    patterns = [
        form for message in pseudo.messages() for form in (message if isinstance(message, tuple) else [message])
    ]
    assert len(patterns) > 500
    assert [pattern for pattern in patterns if re.search(r"\$\{|\}%|\{\}", pattern)] == []


def test_a_catalogue_dropped_into_the_folder_is_spoken_to_browsers_that_prefer_it(tmp_path, speaking, visitor):
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n'
    (tmp_path / "de.po").write_text(f'{header}\nmsgid "Progress"\nmsgstr "Fortschritt"\n', encoding="utf-8")
    assert "Fortschritt" not in visitor.get("/").text
    speaking(installed_languages(tmp_path)["de"])
    for address in ("/", "/nowhere"):
        assert ("Fortschritt" in visitor.get(address).text, visitor.page.attributes("lang")) == (True, ["de"])
