"""Nobody meets a technical word before it is explained, on whichever page they arrive."""

import re
from html import unescape

import pytest

from engine.teaching.glossary import CUTOFF, EQUILIBRIUM, LOGIT
from server.runtime.settings import Settings
from tests.support.tour import TOUR

EXPLAINED = {
    r"cut-?off": CUTOFF.meaning,
    r"\bequil": EQUILIBRIUM.meaning,
    r"logit": LOGIT.meaning,
    r"\bgaps?\b": "The gap is the most that one player can gain",
}
EXPONENT = r"\b\d+(\.\d+)?e-\d+\b"


@pytest.fixture
def settings(tmp_path, seeded_secrets):
    return Settings(tmp_path)


def unexplained(html):
    """Each such word with those around it. A strategy's text, which is there to be copied, is not read."""
    text = " ".join(unescape(re.sub(r"(?s)<textarea.*?</textarea>|<[^>]*>", " ", html)).split())
    searches = [(word, text.partition(meaning)[0]) for word, meaning in EXPLAINED.items()]
    searches.append((EXPONENT, text))
    found = (re.search(word, part, re.IGNORECASE) for word, part in searches)
    return [text[max(0, match.start() - 30) : match.end() + 30] for match in found if match]


@pytest.mark.parametrize("leg", TOUR)
@pytest.mark.slow
def test_no_page_uses_a_technical_word_before_explaining_it(app, leg):
    found = {words: label for label, page in TOUR[leg](app) for words in unexplained(page.html)}
    assert not found, "\n".join(f"{label}: {words}" for words, label in found.items())


def test_a_word_counts_as_explained_only_from_its_explanation_on():
    assert not unexplained(f"<p>{CUTOFF.meaning}</p> Pick a cutoff.")
    assert len(unexplained(f"Pick a cutoff. <p>{CUTOFF.meaning}</p> A gap of 1e-14.")) == 3
