"""Text that can be put into any language: whole sentences with named values, figures and lists.

Each is a `str` of its English, and remembers how it was made. Any `str` operation, such as + or an f-string, forgets
that, so build longer text with `say`, `sentences` and `listed`.

>>> lead = say_count("You lead by {count} chip.", "You lead by {count} chips.", 1200)
>>> sentences(lead, say("Keep from {cutoff:.3f}.", cutoff=0.61803))
'You lead by 1,200 chips. Keep from 0.618.'
>>> Writer(Language("de")).write(lead)
'You lead by 1.200 chips.'
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from numbers import Integral, Real
from string import Formatter
from typing import Any

from .language import ENGLISH, Language

CONTEXT_END = "\x04"
"""As in gettext, a pattern may begin with its context and this mark."""

_CASES = {"c": str.upper, "l": str.lower}
"""`{name!c}` gives a value a capital letter, where it begins a sentence. `{name!l}` takes one away."""


class Text(str):
    """The base of all that can be translated. A plain `str`, such as a student's name, is shown as it is."""

    has_name = False


class Name(Text):
    """A person's name, a code or an address. A page tells the browser's translator to leave it alone."""

    has_name = True


class Message(Text):
    """A sentence of the catalogue. With a `plural`, the value `count` chooses the form."""

    pattern: str
    plural: str
    values: Mapping[str, Any]


class Figure(Text):
    """A number in English notation, with any sign and unit: "1,234.5", "−$0.40", "38.2%", "45–60%"."""


class Listing(Text):
    """Items joined by "and", "or" or a comma. A `joiner` that begins with a space is used as it is."""

    items: tuple[Any, ...]
    joiner: str


class Writer:
    """Puts text into one language. A subclass overrides `pattern`, `plain` and `name` to write another format."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def write(self, value: object, spec: str = "") -> str:
        """Any text or value, in this language. `spec` is a format for a number, as in an f-string."""
        if isinstance(value, Message):
            return self.fill(value.pattern, value.plural, value.values)
        if isinstance(value, Listing):
            return self.join(value.items, value.joiner)
        if isinstance(value, Figure):
            return self.plain(self.language.figures(value))
        if isinstance(value, Name):
            return self.name(value)
        if isinstance(value, int | float):
            return self.language.figures(format(value, spec or ","))
        return self.plain(value)

    def fill(self, pattern: str, plural: str, values: Mapping[str, Any]) -> str:
        catalogue = self.language.catalogue
        translated = catalogue.ngettext(pattern, plural, values["count"]) if plural else catalogue.gettext(pattern)
        written: list[str] = []
        for words, name, spec, conversion in _parsed(self.pattern(translated.rpartition(CONTEXT_END)[2])):
            value = self.write(values[name], spec or "") if name else ""
            written += (words, _recased(value, conversion) if conversion else value)
        return "".join(written)

    def join(self, items: Iterable[Any], joiner: str) -> str:
        written = [self.write(item) for item in items]
        return joiner.join(written) if joiner.startswith(" ") else self.language.listed(written, joiner)

    def pattern(self, translated: str) -> str:
        return translated

    def plain(self, value: object) -> str:
        return str(value)

    def name(self, value: str) -> str:
        return self.plain(value)


_IN_ENGLISH = Writer(ENGLISH)


def say(pattern: str, /, **values: Any) -> Message:
    """A whole sentence or label. `pattern` must be a literal, so that it is found for the catalogue."""
    return _message(pattern, "", values) if values else _label(pattern)


def say_as(context: str, pattern: str, /, **values: Any) -> Message:
    """For English that needs more than one translation. Only translators see `context`, which is a literal too.

    >>> say_as("grade", "Close")
    'Close'
    """
    return _message(context + CONTEXT_END + pattern, "", values)


def say_count(one: str, many: str, count: int, /, **values: Any) -> Message:
    """A sentence whose form depends on `count`, which it may show as `{count}`."""
    return _message(one, many, values | {"count": count})


def listed(words: Iterable[Any], joiner: str = "and") -> str:
    """Items as a list: "3, 5 and 8". The joiner is "and", "or", "and then", "," or a mark such as " · "."""
    items = tuple(map(_ordinary, words))
    if joiner == "and then" and len(items) > 1:
        return say("{earlier} and then {last}", earlier=listed(items[:-1], ","), last=items[-1])
    listing = Listing(_IN_ENGLISH.join(items, joiner))
    listing.items = items
    listing.joiner = joiner
    listing.has_name = _any_name(items)
    return listing


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return listed(filter(None, parts), " ")


def as_name(text: str) -> str:
    """A stand-in that is a message, such as "Student 3", stays one."""
    return text if isinstance(text, Text) else Name(text)


def pack(value: Any) -> Any:
    """Text as JSON that can still be put into any language."""
    if isinstance(value, Message):
        values = {name: pack(part) for name, part in value.values.items()}
        return {"say": [value.pattern, value.plural], "with": values}
    if isinstance(value, Listing):
        return {"list": [pack(item) for item in value.items], "with": value.joiner}
    return {"figure": str(value)} if isinstance(value, Figure) else value


def unpack(record: Any) -> Any:
    """The way back from `pack`. Plain text stays plain."""
    match record:
        case {"say": [pattern, plural], "with": values}:
            return _message(pattern, plural, {name: unpack(part) for name, part in values.items()})
        case {"list": items, "with": joiner}:
            return listed(map(unpack, items), joiner)
        case {"figure": notation}:
            return Figure(notation)
    return record


def _message(pattern: str, plural: str, values: Mapping[str, Any]) -> Message:
    values = {name: _ordinary(value) for name, value in values.items()}
    message = Message(_IN_ENGLISH.fill(pattern, plural, values))
    message.pattern = pattern
    message.plural = plural
    message.values = values
    message.has_name = _any_name(values.values())
    return message


@lru_cache(maxsize=1024)
def _label(pattern: str) -> Message:
    return _message(pattern, "", {})


def _any_name(values: Iterable[Any]) -> bool:
    return any(isinstance(value, Text) and value.has_name for value in values)


def _recased(text: str, conversion: str) -> str:
    start = len(text) - len(text.lstrip("¿¡"))
    return text[:start] + _CASES[conversion](text[start : start + 1]) + text[start + 1 :]


def _ordinary(value: Any) -> Any:
    """Python's own numbers for numpy's and for fractions, which JSON cannot hold."""
    if isinstance(value, str | int | float):
        return value
    return int(value) if isinstance(value, Integral) else float(value) if isinstance(value, Real) else value


@lru_cache(maxsize=1024)
def _parsed(pattern: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(pattern))
