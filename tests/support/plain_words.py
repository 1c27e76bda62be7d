"""Finds a technical word that comes before its explanation."""

import re
from html import unescape

from engine.teaching.glossary import CUTOFF, EQUILIBRIUM, LOGIT

EXPLAINED = {
    r"cut-?off": CUTOFF.meaning,
    r"\bequil": EQUILIBRIUM.meaning,
    r"logit": LOGIT.meaning,
    r"\bgaps?\b": "The gap is the most that one player can gain",
}
EXPONENT = r"\b\d+([.,]\d+)?e-\d+\b"


def unexplained(html):
    """Each such word with those around it. A strategy's text, which is there to be copied, is not read."""
    text = " ".join(unescape(re.sub(r"(?s)<textarea.*?</textarea>|<[^>]*>", " ", html)).split())
    searches = [(word, text.partition(meaning)[0]) for word, meaning in EXPLAINED.items()]
    searches.append((EXPONENT, text))
    found = (re.search(word, part, re.IGNORECASE) for word, part in searches)
    return [text[max(0, match.start() - 30) : match.end() + 30] for match in found if match]
