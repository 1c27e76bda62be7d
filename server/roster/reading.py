"""From a roster's text to its students, with a doubt for each line that could be read in another way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.core.fields import InputError
from engine.core.messages import as_name, say, say_count
from server.classroom.joining import MOST_STUDENTS
from server.classroom.names import name_key
from server.roster.entries import Entry
from server.roster.headings import NAMES, columns_of, guess_headings, is_code, layout_of
from server.roster.sheet import LARGEST_ROSTER, TOO_LARGE, Row, cell_text, rows_of, separator_of
from server.storage.students import Layout

LONGEST_CELL = 200
MOST_COLUMNS_GUESSED = 12
ROWS_BEFORE_HEADINGS = 10
MOST_ROWS = 2 * MOST_STUDENTS
TOO_MANY = say_count(
    "A class can have up to {count} student. Split the roster between classes.",
    "A class can have up to {count} students. Split the roster between classes.",
    MOST_STUDENTS,
)
_ROUNDED_BY_EXCEL = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_ID_IN_NAME = re.compile(r"\d{5}|@")
_TEST_STUDENTS = set(
    map(name_key, ("test student", "estudiante de prueba", "alumno de prueba", "étudiant test", "teststudent"))
)
_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
"""Canvas gives its test student such a login, whatever the language."""


class Doubt(NamedTuple):
    line: int
    words: str
    left_out: bool = False


@dataclass
class Roster:
    layout: Layout
    entries: list[Entry] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def leave_out(self, line: int, words: str) -> None:
        self.doubts.append(Doubt(line, words, left_out=True))


def read_roster(text: str) -> Roster:
    """Raises InputError if it is too large, or has nothing in it."""
    if len(text.encode(errors="replace")) > LARGEST_ROSTER:
        raise InputError("roster", TOO_LARGE)
    separator = separator_of(text)
    rows = rows_of(text, separator, MOST_ROWS)
    if not rows:
        raise InputError("roster", say("Paste some names, one on each line, or choose a file."))
    if len(rows) == MOST_ROWS:
        raise InputError("roster", TOO_MANY)
    top = _heading_row(rows)
    roster = _without_headings(rows, separator) if top is None else _under_headings(rows, top, separator)
    if len(roster.entries) > MOST_STUDENTS:
        raise InputError("roster", TOO_MANY)
    _leave_out_repeats(roster)
    return roster


def _heading_row(rows: Sequence[Row]) -> int | None:
    """The one that names the most columns, a name's among them."""
    found = [columns_of(row.cells).values() for row in rows[:ROWS_BEFORE_HEADINGS]]
    named = [place for place, roles in enumerate(found) if any(role in NAMES for role in roles)]
    alone_or_sure = [place for place in named if len(found[place]) > 1 or not any(map(is_code, rows[place].cells))]
    return max(alone_or_sure, key=lambda place: len(found[place]), default=None)


def _under_headings(rows: Sequence[Row], top: int, separator: str) -> Roster:
    headings = [cell_text(cell) for cell in rows[top].cells]
    roster = Roster(layout_of(headings))
    for row in rows[:top]:
        roster.leave_out(row.line, say("It comes before the headings."))
    columns = columns_of(headings)
    others = [heading for column, heading in enumerate(headings) if heading and column not in columns]
    if others and all(role in NAMES for role in columns.values()):
        words = say("The column “{heading}” is not used. If it has IDs, head it “ID”.", heading=others[0][:40])
        roster.doubts.append(Doubt(rows[top].line, words))
    for line, cells in rows[top + 1 :]:
        if cells == rows[top].cells:
            continue
        if separator == "," and len(cells) > len(headings):
            cells = _rejoin_names(cells)
        if "".join(cells[len(headings) :]).strip():
            roster.leave_out(line, say("It has more cells than there are headings."))
        else:
            _add(roster, _entry(line, cells, headings, list(columns)))
    return roster


def _without_headings(rows: Sequence[Row], separator: str) -> Roster:
    roster = Roster(Layout.PLAIN)
    split = [_rejoin_names(row.cells) if separator == "," else row.cells for row in rows]
    table = [[cell_text(cell) for cell in cells[:MOST_COLUMNS_GUESSED]] for cells in split]
    headings = guess_headings(table)
    columns = [column for column, heading in enumerate(headings) if heading]
    guessed_before = False
    for row, cells in zip(rows, table, strict=True):
        entry = _entry(row.line, cells, headings, columns)
        if row is rows[0] and _are_headings(table):
            roster.leave_out(row.line, say("It seems to have the headings."))
            continue
        unused = any(cell for cell, heading in zip(cells, headings, strict=False) if not heading)
        guessed = unused or entry.full_name != " ".join(entry.identity.get("name", "").split())
        if _add(roster, entry) and guessed and not guessed_before:
            words = say(
                "“{text}” is read as {name}, and others like it in the same way. "
                "To change that, add a line of headings: First name, Last name, ID.",
                text=separator.join(row.cells).strip()[:80],
                name=entry.name,
            )
            roster.doubts.append(Doubt(row.line, words))
            guessed_before = True
    return roster


def _are_headings(table: Sequence[Sequence[str]]) -> bool:
    """Whether the first row has a word where the next few have IDs."""
    columns = zip(*table[:4], strict=False)
    return len(table) > 2 and any(_is_word(top) and all(map(is_code, below)) for top, *below in columns)


def _rejoin_names(cells: Sequence[str]) -> list[str]:
    """In "Lee, Ann,007" the first comma is part of a name."""
    joined: list[list[str]] = []
    for cell in cells:
        if joined and cell.startswith(" ") and all(map(_is_word, (joined[-1][-1], cell))):
            joined[-1].append(cell)
        else:
            joined.append([cell])
    return [",".join(parts) for parts in joined]


def _is_word(cell: str) -> bool:
    return bool(cell.strip()) and not is_code(cell.strip())


def _entry(line: int, cells: Sequence[str], headings: Sequence[str], columns: Sequence[int]) -> Entry:
    kept = {headings[column]: cell_text(cells[column]) if column < len(cells) else "" for column in columns}
    return Entry.of({heading: cell[:LONGEST_CELL] for heading, cell in kept.items()}, line)


def _add(roster: Roster, entry: Entry) -> bool:
    if roster.layout == Layout.CANVAS and not entry.ids:
        return False  # "Points Possible", or the row above it that says how marks are posted.
    if fault := next(_faults(entry, roster.layout), ""):
        roster.leave_out(entry.line, fault)
        return False
    roster.entries.append(entry)
    if entry.name != entry.full_name:
        roster.doubts.append(Doubt(entry.line, say("The name is shortened to “{name}”.", name=as_name(entry.name))))
    if _ID_IN_NAME.search(entry.name):
        words = say("“{name}” would be shown on the projector. Put a comma before an ID.", name=as_name(entry.name))
        roster.doubts.append(Doubt(entry.line, words))
    return True


def _faults(entry: Entry, layout: Layout) -> Iterator[str]:
    if not any(map(str.isalpha, entry.name)):
        yield say("It has no name.")
    if any("\n" in cell for cell in entry.identity.values()):
        yield say("A cell runs on into the next lines. Look for a stray quotation mark.")
    if entry.full_name.count(",") > 1:
        yield say("It seems to have several names. Put each on its own line.")
    for cell in filter(_ROUNDED_BY_EXCEL.fullmatch, entry.ids):
        yield say(
            "A spreadsheet has rounded the ID to {id}. Use the original file, or format the IDs as text.", id=cell
        )
    if layout == Layout.CANVAS and (
        name_key(entry.name) in _TEST_STUDENTS or any(map(_TEST_LOGIN.fullmatch, entry.ids))
    ):
        yield say("It is the test student of Canvas.")


def _leave_out_repeats(roster: Roster) -> None:
    first_with: dict[str, Entry] = {}
    kept = []
    for entry in roster.entries:
        first = first_with.setdefault(entry.school_id.casefold(), entry) if entry.ids else entry
        if first is entry:
            kept.append(entry)
        else:
            roster.leave_out(entry.line, say("Line {line} has the same ID, {id}.", line=first.line, id=first.school_id))
    roster.entries = kept
