"""From an uploaded file or pasted text to rows of cells, each with its line."""

import codecs
import csv
import io
import re
from typing import NamedTuple

from engine.core.fields import InputError
from engine.core.messages import say, sentences

LARGEST_MEGABYTES = 2
LARGEST_ROSTER = LARGEST_MEGABYTES * 1024 * 1024
TOO_LARGE = say(
    "A roster can be up to {size} MB. Delete every column but the names and IDs, and try again.", size=LARGEST_MEGABYTES
)
_NOT_TEXT = sentences(
    say("That file is not plain text."),
    say("Open it in your spreadsheet, and paste its cells here, or save it as CSV."),
)
_BINARY_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
_DECLARED_SEPARATOR = re.compile(r'\A"?sep=(.)"?[,;\t]*$', re.MULTILINE | re.IGNORECASE)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufeff]")
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'([\d=+@-].*)""")
"""The two ways in which a spreadsheet is told to leave a cell alone."""


class Row(NamedTuple):
    line: int
    cells: list[str]


def text_of(upload: bytes) -> str:
    """In any of the encodings in which a spreadsheet saves text."""
    if len(upload) > LARGEST_ROSTER:
        raise InputError("roster", TOO_LARGE)
    if upload.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return upload.decode("utf-16", "replace")
    if upload.startswith(_BINARY_STARTS) or b"\0" in upload:
        raise InputError("roster", _NOT_TEXT)
    try:
        return upload.decode("utf-8-sig")
    except UnicodeDecodeError:
        return upload.decode("cp1252", "replace")


def tidy(text: str) -> str:
    return _UNPRINTABLE.sub("", re.sub(r"\r+\n|\r", "\n", text))


def separator_of(text: str) -> str:
    """Commas come last, since a name or a mark may have one."""
    if declared := _DECLARED_SEPARATOR.match(text):
        return declared[1]
    lines = [re.sub(r'"[^"]*"', "cell", line).strip(" ") for line in text.split("\n", 50)[:50] if line.strip()]
    used = (mark for mark in "\t;|" if 2 * sum(mark in line for line in lines) >= len(lines))
    return next(used, "\t" if "\t" in text and "," not in text else ",")


def rows_of(text: str, separator: str, most: int) -> list[Row]:
    """Up to `most` of those that are not blank. A cell keeps the space before it, which tells "Lee, Ann" from CSV."""
    reader = csv.reader(io.StringIO(_open_quotes(_DECLARED_SEPARATOR.sub("", text))), delimiter=separator)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                rows.append(Row(line, cells))
            if len(rows) == most:
                break
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            "roster", say("Line {line} is too long. Look for a stray quotation mark.", line=line)
        ) from None
    return rows


def cell_text(cell: str) -> str:
    text = cell.strip()
    kept = _KEPT_AS_TEXT.fullmatch(text)
    return kept[1] or kept[2] or "" if kept else text


def _open_quotes(text: str) -> str:
    """A quotation mark opens a cell even after a space."""
    return re.sub(r'(?<=[,;]) +(?="[^"\n]*" *(?:[,;]|$))', "", text, flags=re.MULTILINE)
