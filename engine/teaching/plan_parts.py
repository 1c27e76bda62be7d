"""Reading JSON that may have any shape, with refusals that say where the fault is."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from ..core.fields import InputError
from ..core.messages import listed, say
from .plan_text import LONGEST_TITLE, MOST_LINES, read_lines, read_words

LONGEST_SETTING = 8000
Record = dict[str, Any]
Read = TypeVar("Read")


@contextmanager
def within(place: str) -> Iterator[None]:
    """Has any refusal say where the fault is."""
    try:
        yield
    except InputError as error:
        raise InputError("file", say("{place}: {cause}", place=place, cause=error.message)) from None


def refuse_unknown(names: Mapping[str, Any], known: list[str]) -> None:
    """A mistyped name would otherwise be dropped without a word."""
    for name in names:
        if name not in known:
            shown = read_words("file", name, LONGEST_TITLE)
            raise InputError("file", say("“{name}” is not one of {known}.", name=shown, known=listed(known, "or")))


class Parts:
    """A JSON object, any of whose known parts may be missing."""

    def __init__(self, record: Any, known: str) -> None:
        self.record = _object(record)
        refuse_unknown(self.record, known.split())

    def text(self, name: str) -> str:
        with within(name):
            return read_words(name, _text(self.record.get(name, "")))

    def lines(self, name: str) -> tuple[str, ...]:
        with within(name):
            return read_lines(name, map(_text, _list(self.record.get(name, []))))

    def settings(self) -> dict[str, str]:
        with within("settings"):
            given = _object(self.record.get("settings", {})).items()
            return {read_words("file", name): read_words("file", _text(text), LONGEST_SETTING) for name, text in given}

    def each(
        self, name: str, read: Callable[[Any], Read], place: Callable[[int], str] | None = None
    ) -> tuple[Read, ...]:
        with within(name):
            records = _list(self.record.get(name, []))
            if place is None and len(records) > MOST_LINES:
                raise InputError(name, say("This list is too long. Keep it to {most}.", most=MOST_LINES))
        found = []
        for number, record in enumerate(records, 1):
            with within(place(number) if place else f"{name} {number}"):
                found.append(read(record))
        return tuple(found)


def _object(value: Any) -> Record:
    if not isinstance(value, dict):
        raise InputError("file", say("This must be a JSON object, in curly brackets."))
    return value


def _list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise InputError("file", say("This must be a list, in square brackets."))
    return value


def _text(value: Any) -> str:
    """Someone who edits the file may well leave the quotation marks off a number."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InputError("file", say("This must be text or a number."))
    return str(value)
