"""Text in the language of the request."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from functools import lru_cache

from markupsafe import Markup, escape

from engine.core.language import ENGLISH, Language
from engine.core.messages import Text, Writer

NAME_BEGINS = "\ufdd0"
NAME_ENDS = "\ufdd1"
"""Unicode keeps these for a program's own use. Only `typesetting` can tell whether a name is where markup may go."""

_DECIMAL = re.compile(r"-?\d+\.\d+%?")
_LOCALE_SETTINGS = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_ALLOWED_TAG = re.compile(r"&lt;(/?(?:a|b|i|em|code|small|sub|sup))&gt;")


class HtmlWriter(Writer):
    """Values are escaped, and so is a sentence, but for a few bare tags. `<a>` leads to the value `href`."""

    def pattern(self, translated: str) -> str:
        return _as_html(translated)

    def plain(self, value: object) -> str:
        return str(escape(value))

    def name(self, value: str) -> str:
        return NAME_BEGINS + self.plain(value) + NAME_ENDS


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
    if writer.language is ENGLISH and not value.has_name and "<" not in value and "&" not in value:
        return escape(value)  # With no markup in it, the English that it holds need not be written again.
    return Markup(writer.write(value))


def as_typed(value: str | float) -> str:
    """A decimal with the present language's mark, for an input. Anything else stays as it is."""
    text = value if isinstance(value, str) else f"{value:.15g}"
    return text.replace(".", language().decimal_mark) if _DECIMAL.fullmatch(text) else text


def nearest_language(offered: Mapping[str, Language], tags: Iterable[str]) -> Language | None:
    """For the first tag that can be met. es-MX finds es."""
    for tag in tags:
        base, _, region = tag.replace("_", "-").lower().partition("-")
        if found := offered.get(f"{base}-{region.upper()}") or offered.get(base):
            return found
    return None


def language_of_environment(offered: Mapping[str, Language], environment: Mapping[str, str] = os.environ) -> Language:
    """The one of `offered` that a terminal asks for, as with LANG=de_AT.UTF-8, or else English."""
    setting = next(filter(None, map(environment.get, _LOCALE_SETTINGS)), "") or _windows_locale()
    return nearest_language(offered, (locale.partition(".")[0] for locale in setting.split(":"))) or ENGLISH


def _windows_locale() -> str:
    """Windows sets none of those variables."""
    if sys.platform == "win32":
        from ctypes import windll
        from locale import windows_locale

        return windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


@lru_cache(maxsize=1024)
def _as_html(pattern: str) -> str:
    return _ALLOWED_TAG.sub(r"<\1>", str(escape(pattern))).replace("<a>", '<a href="{href}">')
