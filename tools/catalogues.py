"""Brings every catalogue up to date with the source, and begins one for each language tag given.

.venv/bin/python -m tools.catalogues [TAG ...]
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "server" / "web" / "locales"
PYTHON = sorted([ROOT / "app.py", *ROOT.glob("engine/**/*.py"), *ROOT.glob("server/**/*.py")])
TEMPLATES = sorted(ROOT.glob("templates/**/*.html"))
KEYWORDS: dict[str, Any] = {"say": None, "say_as": ((1, "c"), 2), "say_count": (1, 2)}

_TWO_FORMS = {"es": "(n != 1)", "fr": "(n > 1)"}
"""Babel would give these a third plural form, for exact millions."""
_TAG = re.compile(r"</?[a-z]+>")
_DATED_HEADER = re.compile(rb'^"(POT-Creation-Date|PO-Revision-Date|Generated-By|Last-Translator|Report-).*\n', re.M)


class Source(NamedTuple):
    """A message's English `forms`: one, or a singular and a plural."""

    context: str
    forms: tuple[str, ...]


Translations = Mapping[Source, Sequence[str]]


@cache
def source_messages() -> dict[Source, list[str]]:
    """Each message, with the files that use it. Gettext files one that is also a singular under its plural."""
    files = [*(("python", path) for path in PYTHON), *(("jinja2.ext:babel_extract", path) for path in TEMPLATES)]
    found: dict[Source, dict[str, None]] = {}
    for method, path in files:
        for _, text, _, context in extract_from_file(method, path, KEYWORDS, options={"silent": "false"}):
            found.setdefault(Source(context or "", _forms(text)), {})[path.relative_to(ROOT).as_posix()] = None
    fullest = {(one.context, one.forms[0]): one for one in sorted(found, key=lambda one: len(one.forms))}
    return {source: list(found[source]) for source in found if fullest[source.context, source.forms[0]] == source}


def blank(tag: str) -> Catalog:
    catalogue = Catalog(tag.replace("-", "_"), header_comment="# See docs/messages.md.", fuzzy=False)
    assert catalogue.locale
    own_name = str(catalogue.locale.display_name)
    catalogue.language_team = own_name[0].upper() + own_name[1:]
    catalogue.project = "Oddsmith"
    catalogue.version = tag
    if tag in _TWO_FORMS:
        catalogue.mime_headers = [("Plural-Forms", f"nplurals=2; plural={_TWO_FORMS[tag]};")]
    return catalogue


def read(file: Path) -> Catalog:
    with file.open("rb") as opened:
        return read_po(opened, abort_invalid=True)


def finished(catalogue: Catalog) -> dict[Source, tuple[str, ...]]:
    return {
        Source(entry.context or "", _forms(entry.id)): _forms(entry.string or "")
        for entry in catalogue
        if entry.id and not entry.fuzzy
    }


def write(file: Path, messages: Mapping[Source, Sequence[str]], translations: Translations) -> None:
    """With no line numbers, dates or wrapping, so that a diff shows only what changed."""
    catalogue = blank(file.stem)
    for source, files in messages.items():
        forms = tuple(translations.get(source, [""] * catalogue.num_plurals))
        english, translated = (source.forms, forms) if len(source.forms) > 1 else (source.forms[0], forms[0])
        entry = catalogue.add(english, translated, [(name, 0) for name in files], context=source.context or None)
        entry.flags.clear()  # Babel takes "% of" for a printf format.
    file.parent.mkdir(exist_ok=True)
    with file.open("wb") as opened:
        write_po(opened, catalogue, width=0, include_lineno=False)
    file.write_bytes(_DATED_HEADER.sub(b"", file.read_bytes()))


def catalogue_faults(catalogue: Catalog, messages: Mapping[Source, Sequence[str]]) -> Iterator[str]:
    translations = finished(catalogue)
    for source in messages:
        yield from (f"{source.forms[0]}: {why}" for why in faults(source, translations.get(source), catalogue))
    yield from (f"{source.forms[0]}: obsolete" for source in translations.keys() - messages.keys())
    yield from (f"{entry.id}: obsolete" for entry in catalogue.obsolete.values())
    yield from (f"{entry.id}: fuzzy" for entry in catalogue if entry.id and entry.fuzzy)


def faults(source: Source, forms: Sequence[str] | None, catalogue: Catalog) -> Iterator[str]:
    """Any form of a plural may show `{count}`, and the last must if the English does."""
    is_plural = len(source.forms) > 1
    wanted = catalogue.num_plurals if is_plural else 1
    if not forms or not all(forms):
        yield "missing"
    elif len(forms) != wanted:
        yield f"needs {wanted} form(s), not {len(forms)}"
    else:
        allowed = {"{count}"} if is_plural else set()
        allowed = allowed.union(*map(_placeholders, source.forms))
        for place, form in enumerate(forms, 1):
            english = source.forms[-1 if place == wanted else 0]
            needed = _placeholders(english) - (set() if place == wanted else {"{count}"})
            yield from _form_faults(form, english, needed, allowed)


def _form_faults(form: str, english: str, needed: set[str], allowed: set[str]) -> Iterator[str]:
    try:
        used = _placeholders(form)
    except ValueError as error:
        yield str(error)
        return
    yield from (f"lacks {name}" for name in sorted(needed - used))
    yield from (f"has no value for {name}" for name in sorted(used - allowed))
    if Counter(_TAG.findall(form)) != Counter(_TAG.findall(english)) or not _is_nested(form):
        yield "its tags differ from the English"


def _placeholders(pattern: str) -> set[str]:
    """With their formats. `!c` and `!l` are the translator's to choose."""
    fields = [field[1:] for field in Formatter().parse(pattern) if field[1] is not None]
    if any(conversion not in (None, "c", "l") for _, _, conversion in fields):
        raise ValueError("only !c and !l are known")
    return {f"{{{name}:{spec}}}" if spec else f"{{{name}}}" for name, spec, _ in fields}


def _is_nested(pattern: str) -> bool:
    opened: list[str] = []
    for tag in _TAG.findall(pattern):
        if not tag.startswith("</"):
            opened.append(tag)
        elif not opened or opened.pop() != tag.replace("/", ""):
            return False
    return True


def _forms(text: str | Sequence[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def main(tags: Sequence[str]) -> None:
    for file in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{tag}.po" for tag in tags)}):
        write(file, source_messages(), finished(read(file)) if file.exists() else {})
        to_do = list(catalogue_faults(read(file), source_messages()))
        print(f"{file.name}: {len(to_do)} to translate or correct", *to_do[:20], sep="\n  ")


if __name__ == "__main__":
    main(sys.argv[1:])
