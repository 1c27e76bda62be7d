"""The text form of a table, which is a strategy's name like any other.

It is `table`, then a row for each turn or pot, joined by `-`. A row is `none`, or spans joined by `_`. A span is a
number or a range, with its weight after an `x` unless that is 1. Each game says what its rows and weights mean.

>>> write_table([[Span(4, 4, 0.5), Span(5, 6)], []])
'table-4x0.5_5to6-none'
"""

import re
import zlib
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from .arrays import Floats
from .fields import Field, FieldKind, InputError
from .messages import Figure, say, say_count

DECIMALS = 12
LONGEST_TABLE = 250_000
"""In characters. Every mixed table of a playable pot or dice game fits."""

_PREFIX = "table-"
_EMPTY_ROW = "none"
_NUMBER = r"([0-9]{1,5}(?:\.[0-9]{1,17})?)"
_ALL_WHOLE = re.compile(f"{_PREFIX}[0-9]{{1,5}}(?:-[0-9]{{1,5}})*")
_SPAN = re.compile(f"{_NUMBER}(?:to{_NUMBER})?(?:x{_NUMBER})?")


class Span(NamedTuple):
    low: float
    high: float
    weight: float = 1.0


Row = tuple[Span, ...]
"""In rising order, without overlaps."""


def is_table(strategy: str) -> bool:
    """Whether a name is meant as a table, which is not to say that it is a sound one."""
    return strategy.startswith(_PREFIX)


def name_table(strategy: str) -> str:
    """A short phrase that tells one table from another: "table 4821"."""
    return say("table {code}", code=Figure(f"{zlib.crc32(strategy.encode()) % 10_000:04}"))


def write_table(rows: Iterable[Iterable[Span]]) -> str:
    """The text form of these rows. Raises InputError if it is too long."""
    text = _PREFIX + "-".join("_".join(map(_write_span, row)) or _EMPTY_ROW for row in rows)
    check_length(text, LONGEST_TABLE)
    return text


def read_table(text: str, ranges: Sequence[Field]) -> tuple[Row, ...]:
    """The rows that `text` spells, one for each of `ranges`, within which its spans must lie. Raises InputError."""
    check_length(text, LONGEST_TABLE)
    rows = text.removeprefix(_PREFIX).split("-")
    if len(rows) != len(ranges):
        raise refusal(
            say_count(
                "These rules need a table of {count} row, but this one has {found}. Was it made for other rules?",
                "These rules need a table of {count} rows, but this one has {found}. Was it made for other rules?",
                len(ranges),
                found=len(rows),
            )
        )
    return tuple(_read_row(row, place, ranges[place - 1]) for place, row in enumerate(rows, 1))


def write_whole_table(numbers: Iterable[int]) -> str:
    """As `write_table`, but far quicker, where each row is one whole number."""
    return _PREFIX + "-".join(map(str, numbers))


def whole_rows(text: str) -> list[int]:
    """The way back, or nothing if it is another sort of table. Their count and their range are not checked."""
    return list(map(int, text.removeprefix(_PREFIX).split("-"))) if _ALL_WHOLE.fullmatch(text) else []


def check_length(text: str, longest: int) -> None:
    """Raises InputError for a table of more than `longest` characters."""
    if len(text) > longest:
        raise refusal(
            say(
                "This table has {length} characters, and the limit is {longest}. Use fewer different chances.",
                length=len(text),
                longest=longest,
            )
        )


def refusal(message: str) -> InputError:
    """The error for a table that cannot be used."""
    return InputError("opponents", message)


def row_of(weights: Floats) -> Row:
    """From the weights of the whole numbers 1, 2, … to their spans. Equal neighbours share one."""
    spans = []
    last = 0
    for weight, run in groupby(weights.round(DECIMALS).tolist()):
        first = last + 1
        last += len(list(run))
        if weight:
            spans.append(Span(first, last, weight))
    return tuple(spans)


def weights_of(row: Row, size: int) -> Floats:
    """The way back from `row_of`, for the numbers 1 to `size`."""
    weights = np.zeros(size)
    for low, high, weight in row:
        weights[int(low) - 1 : int(high)] = weight
    return weights


def write_number(number: float) -> str:
    """Plain digits, without trailing zeros: "0.7"."""
    return f"{number:.{DECIMALS}f}".rstrip("0").rstrip(".")


def _write_span(span: Span) -> str:
    low, high, weight = map(write_number, span)
    numbers = low if low == high else f"{low}to{high}"
    return numbers if weight == "1" else f"{numbers}x{weight}"


def _read_row(text: str, place: int, allowed: Field) -> Row:
    spans = () if text == _EMPTY_ROW else tuple(_read_span(part, place) for part in text.split("_"))
    whole = allowed.kind == FieldKind.WHOLE
    ends = [end for span in spans for end in (span.low, span.high)]
    if not all(allowed.low <= end <= allowed.high and not (whole and end % 1) for end in ends):
        raise refusal(
            say("In row {row} of the table, each entry must be {allowed}.", row=place, allowed=_range(allowed))
        )
    repeats = whole and any(earlier.high == later.low for earlier, later in pairwise(spans))
    if repeats or ends != sorted(ends):
        raise refusal(say("In row {row} of the table, the entries must rise without overlapping.", row=place))
    if any(span.weight > 1 for span in spans):
        raise refusal(say("In row {row} of the table, what follows an x must be from 0 to 1.", row=place))
    return spans


def _range(field: Field) -> str:
    if field.kind == FieldKind.WHOLE:
        return field.allowed
    return say("a number from {low} to {high}", low=field.low, high=field.high)


def _read_span(text: str, place: int) -> Span:
    found = _SPAN.fullmatch(text)
    if not found:
        raise refusal(say("Row {row} of the table cannot be read. Copy the whole text again.", row=place))
    low, high, weight = found.groups()
    return Span(*(round(float(number), DECIMALS) for number in (low, high or low, weight or 1)))
