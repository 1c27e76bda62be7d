"""Explains a technical word above the part of a page that uses it, since any page may be someone's first."""

import re

from markupsafe import Markup, escape

from engine.teaching.glossary import TERMS, Term
from server.web.languages import shown

_UNREAD = re.compile(r"<textarea.*?</textarea>|<[^>]*>", re.DOTALL)


def explained(html: Markup, *earlier: str) -> Markup:
    """The filter that puts the meanings first. It skips the words of the `earlier` messages, met higher on the page."""
    text = _UNREAD.sub(" ", html).casefold()
    met = " ".join(map(shown, earlier)).casefold()
    meanings = [shown(term.meaning) for term in TERMS if _comes_bare(term, text) and _word(term) not in met]
    return Markup('<p class="quiet">{}</p>').format(" ".join(meanings)) + html if meanings else html


def explained_once(html: Markup) -> Markup:
    """The filter for parts that were explained separately: each meaning stays only where it first comes."""
    text = str(html)
    for term in TERMS:
        meaning = str(escape(shown(term.meaning)))
        before, first, after = text.partition(meaning)
        text = before + first + after.replace(meaning, "")
    return Markup(text.replace('<p class="quiet"></p>', ""))


def _comes_bare(term: Term, text: str) -> bool:
    """Whether the word is used before the text itself explains it."""
    return _word(term) in text.partition(shown(term.meaning).casefold())[0]


def _word(term: Term) -> str:
    return shown(term.word).casefold()
