"""Translations, read straight from their gettext files when they are first needed."""

import json
import re
from collections.abc import Callable
from functools import cache, cached_property
from gettext import NullTranslations, c2py
from pathlib import Path

from engine.core.language import ENGLISH, Language
from engine.core.messages import CONTEXT_END

CATALOGUES = Path(__file__).with_name("locales")
"""A language is one gettext file here, named by its tag: de.po."""

_HEADER_LENGTH = 2000
_OWN_NAME = re.compile(r'"Language-Team: ([^<\\"]+)')
_PLURAL_RULE = re.compile(r"plural=([^;\n]+)")
_LINE_BREAK_IN_TEXT = re.compile(r'"[ \t]*\n[ \t]*"')
_TEXT = r'".*"'
_ENTRY = re.compile(
    rf"^(#,.*fuzzy.*\n(?:#.*\n)*)?(?:msgctxt ({_TEXT})\s+)?msgid ({_TEXT})\s+(?:msgid_plural .*\s+)?((?:msgstr.*\n?)+)",
    re.MULTILINE,
)


class PoFile(NullTranslations):
    """Babel's reader keeps comments, flags and places too, and takes ten times as long."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path

    def gettext(self, message: str) -> str:
        return self._forms.get(message, [message])[0]

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        forms = self._forms.get(msgid1, [])
        index = self._form_for(int(n))
        return forms[index] if index < len(forms) else super().ngettext(msgid1, msgid2, n)

    @cached_property
    def _forms(self) -> dict[str, list[str]]:
        """Without entries that are fuzzy or unfinished. The header is under the empty message."""
        source = _LINE_BREAK_IN_TEXT.sub("", self._path.read_text(encoding="utf-8"))
        found = {}
        for fuzzy, context, quoted, translations in _ENTRY.findall(source):
            message = _unquoted(quoted)
            forms = [_unquoted(form) for form in re.findall(_TEXT, translations)]
            if all(forms) and not (fuzzy and message):
                found[_unquoted(context) + CONTEXT_END + message if context else message] = forms
        return found

    @cached_property
    def _form_for(self) -> Callable[[int], int]:
        rule = _PLURAL_RULE.search(self.gettext(""))
        return c2py(rule[1] if rule else "n != 1")


def installed_languages(folder: Path = CATALOGUES) -> dict[str, Language]:
    return {ENGLISH.code: ENGLISH} | {file.stem: _language_in(file) for file in sorted(folder.glob("*.po"))}


@cache
def _language_in(file: Path) -> Language:
    with file.open(encoding="utf-8") as opened:
        name = _OWN_NAME.search(opened.read(_HEADER_LENGTH))
    return Language(file.stem, PoFile(file), name[1].strip() if name else file.stem)


def _unquoted(quoted: str) -> str:
    return str(json.loads(quoted, strict=False)) if "\\" in quoted else quoted[1:-1]
