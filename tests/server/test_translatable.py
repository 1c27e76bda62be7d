"""No sentence in the source is outside a message. The tour checks the pages themselves."""

import pytest

from tests.support import pseudo
from tests.support.server import ROOT
from tools.catalogues import PYTHON, TEMPLATES

SCANS = {".py": pseudo.bare_prose_in_python, ".html": pseudo.bare_prose_in_template, ".js": pseudo.bare_prose_in_script}
FILES = [path.relative_to(ROOT).as_posix() for path in (*PYTHON, *TEMPLATES, *pseudo.SCRIPTS)]


@pytest.mark.parametrize("file", FILES)
def test_the_source_has_no_sentence_outside_a_message(file):
    path = ROOT / file
    assert SCANS[path.suffix](path.read_text(encoding="utf-8")) == []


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
