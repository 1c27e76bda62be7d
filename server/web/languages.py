"""The languages on offer, and text in the language of the request."""

import os
import re
from collections.abc import Mapping
from contextvars import ContextVar
from functools import lru_cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from flask import Flask, Request, request
from markupsafe import Markup, escape

from engine.core.language import ENGLISH, Language
from engine.core.messages import Text, Writer

if TYPE_CHECKING:
    from babel.messages import Catalog

CATALOGUES = Path(__file__).with_name("locales")
"""A language is one gettext file here, named by its tag: de.po."""

_LOCALE_SETTINGS = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_ALLOWED_TAG = re.compile(r"&lt;(/?(?:a|b|i|em|code|small|sub|sup))&gt;")


class HtmlWriter(Writer):
    """Values are escaped, and so is a sentence, but for a few bare tags. `<a>` leads to the value `href`."""

    def pattern(self, translated: str) -> str:
        return _as_html(translated)

    def plain(self, value: object) -> str:
        return str(escape(value))


_writer: ContextVar[Writer] = ContextVar("writer", default=HtmlWriter(ENGLISH))  # noqa: B039


def language() -> Language:
    return _writer.get().language


def speak(chosen: Language) -> None:
    """From now on this thread shows text in that language."""
    _writer.set(HtmlWriter(chosen))


def shown(text: object) -> str:
    """Plain text in the present language, for whatever is not a template."""
    return Writer(language()).write(text)


def shown_as_html(value: object) -> object:
    """Every value that a template prints passes through here."""
    if not isinstance(value, Text):
        return value
    writer = _writer.get()
    if writer.language is ENGLISH and "<" not in value and "&" not in value:
        return escape(value)  # With no markup in it, the English that it holds need not be written again.
    return Markup(writer.write(value))


def offer_languages(app: Flask) -> None:
    """Each request is answered in the language that its browser likes best."""
    app.extensions["languages"] = installed_languages()
    app.url_value_preprocessor(lambda *_: speak_to(app, request))  # This runs before any guard can refuse the request.


def speak_to(app: Flask, asking: Request) -> None:
    """Speaks the language that this request's browser likes best."""
    offered = app.extensions["languages"]
    code = asking.accept_languages.best_match(offered) if len(offered) > 1 else None
    speak(offered[code or ENGLISH.code])


def language_of_environment(offered: Mapping[str, Language], environment: Mapping[str, str] = os.environ) -> Language:
    """The one of `offered` that a terminal asks for, as with LANG=de_AT.UTF-8, or else English."""
    setting = next(filter(None, map(environment.get, _LOCALE_SETTINGS)), "")
    tags = (locale.partition(".")[0].replace("_", "-") for locale in setting.split(":"))
    codes = (code for tag in tags for code in (tag, tag.partition("-")[0]))
    return next((offered[code] for code in codes if code in offered), ENGLISH)


def installed_languages(folder: Path = CATALOGUES) -> dict[str, Language]:
    languages: dict[str, Language] = {ENGLISH.code: ENGLISH}
    for file in sorted(folder.glob("*.po")):
        from babel.messages.pofile import read_po  # Slow to import, and English needs none of it.

        languages[file.stem] = language_of(file.stem, read_po(BytesIO(file.read_bytes())))
    return languages


def language_of(code: str, catalogue: "Catalog") -> Language:
    """The catalogue is compiled in memory, so a translator has nothing to build."""
    from babel.messages.mofile import write_mo

    compiled = BytesIO()
    write_mo(compiled, catalogue)
    return Language(code, GNUTranslations(BytesIO(compiled.getvalue())))


@lru_cache(maxsize=1024)
def _as_html(pattern: str) -> str:
    return _ALLOWED_TAG.sub(r"<\1>", str(escape(pattern))).replace("<a>", '<a href="{href}">')
