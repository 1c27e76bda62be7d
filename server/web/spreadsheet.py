"""The one CSV writer. What it writes opens correctly in a spreadsheet, and never runs there."""

import io
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import chain
from numbers import Integral, Real

from flask import Response, stream_with_context

from engine.core.messages import say
from server.web.errors import DATABASE_ERRORS
from server.web.languages import shown
from server.web.limits import DOWNLOADS, heavy_work

CHUNK = 32_000
CUT_SHORT = say("This file is incomplete: the database stopped answering. Download it again.")
LONGEST_NAME = 80
REMEMBERED_CELLS = 4096
_PLAIN = frozenset((str, int, float, bool, type(None)))
_WRITTEN_ALIKE_BELOW = 1e15
"""From there a float takes an exponent, and the whole number that equals it does not."""
_FORMULA_STARTS = ("=", "+", "-", "@", "−")
_HARMLESS = re.compile(r"[\w.@+-]*")
Row = Sequence[object]


class Quoted(str):
    """Text that may look like a number, as 007 does. A spreadsheet can be told to keep quoted cells as text."""


class Identifier(Quoted):
    """Text that another program must match, so it is left as it is unless it could call a function or a program."""


class _Cells(dict[object, str]):
    """Each plain value as it is written. Most repeat from row to row."""

    def __init__(self, write: Callable[[object], str]) -> None:
        self._write = write

    def __missing__(self, value: object) -> str:
        if len(self) >= REMEMBERED_CELLS:
            self.clear()
        cell = self._write(value)
        if not isinstance(value, int | float) or abs(value) < _WRITTEN_ALIKE_BELOW:
            self[value] = cell
        return cell


def csv_download(name: str, header: Row, rows: Iterable[Row], semicolons: bool = False) -> Response:
    """`name` has no extension. `rows` is read while the reply is sent, so it may be long, and may use the request."""
    chunks = _in_turn(csv_chunks(header, rows, semicolons))
    first = next(chunks)  # Now, while a refusal can still be a page.
    return Response(stream_with_context(chain([first], chunks)), mimetype="text/csv", headers=attachment(name, "csv"))


def _in_turn(chunks: Iterator[str]) -> Iterator[str]:
    """A long download holds a thread until its end, so it is heavy work."""
    first = next(chunks)
    with heavy_work(DOWNLOADS, when=len(first) >= CHUNK):
        yield first
        try:
            yield from chunks
        except DATABASE_ERRORS:
            yield f"{shown(CUT_SHORT)}\r\n"


def attachment(name: str, extension: str) -> dict[str, str]:
    """The header that saves a reply as a file, under a name that is safe on any system."""
    letters = "".join(char for char in unicodedata.normalize("NFKD", name) if not unicodedata.combining(char))
    stem = re.sub(r"[^a-z0-9]+", "-", letters.lower())[:LONGEST_NAME].strip("-") or "oddsmith"
    return {"Content-Disposition": f'attachment; filename="{stem}.{extension}"'}


def csv_chunks(header: Row, rows: Iterable[Row], semicolons: bool = False) -> Iterator[str]:
    """With `semicolons`, numbers take decimal commas, as spreadsheets in much of Europe expect."""
    buffer = io.StringIO()
    buffer.write("\N{BYTE ORDER MARK}")  # Without it, Excel does not read the file as UTF-8.
    separator = ";" if semicolons else ","
    special = re.compile(f'[{separator}"\r\n]')
    quoted = partial(_quoted, semicolons=semicolons, special=special)
    remembered = _Cells(quoted).__getitem__
    for row in chain([header], rows):
        cells = map(remembered if _PLAIN.issuperset(map(type, row)) else quoted, row)
        buffer.write(separator.join(cells) + "\r\n")
        if buffer.tell() >= CHUNK:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def _quoted(value: object, semicolons: bool, special: re.Pattern[str]) -> str:
    """The csv module cannot quote chosen cells alone."""
    if type(value) is float:  # The commonest cell that does not repeat.
        return _number(value, semicolons)
    cell = _cell(value, semicolons)
    wanted = special.search(cell) or (isinstance(value, Quoted) and cell[:1].isdigit())
    return '"' + cell.replace('"', '""') + '"' if wanted else cell


def _cell(value: object, semicolons: bool) -> str:
    if value is None:
        return ""
    if isinstance(value, Identifier) and _HARMLESS.fullmatch(value):
        return value
    if not isinstance(value, str):
        if isinstance(value, Integral):
            return str(int(value))
        if isinstance(value, Real | Decimal):
            return _number(float(value), semicolons)
    # A spreadsheet set to the other separator would start a new cell there, so each such piece is guarded too.
    other = "," if semicolons else ";"
    return other.join(f"'{piece}" if _could_run(piece) else piece for piece in str(value).split(other))


def _number(value: float, semicolons: bool) -> str:
    number = f"{value + 0.0:.15g}" if math.isfinite(value) else ""
    return number.replace(".", ",") if semicolons else number


def _could_run(text: str) -> bool:
    if text[:1].isascii() and text[:1].isalnum():
        return False
    plain = unicodedata.normalize("NFKC", text)
    visible = "".join(char for char in plain if unicodedata.category(char)[0] not in "CZ").lstrip('"')
    return plain.lstrip(" ").startswith(("\t", "\r", "\n")) or visible.startswith(_FORMULA_STARTS)
