"""The gradebook as a table: our own layout, and those that Moodle and Canvas import."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.teaching.marking import FULL_MARKS
from server.marks.attendance import Presence
from server.marks.book import Book, Line
from server.storage.students import Layout, Student
from server.web.spreadsheet import Identifier, Quoted, Row

TAKING_PART = "taking_part"
EXCUSED = "excused"
_CANVAS_ASSIGNMENT_ID = re.compile(r"\(\d+\)$")


class Sheet(NamedTuple):
    header: Row
    rows: Sequence[Row]


class MoodleMatch(NamedTuple):
    """The roster's column by which Moodle can find these `students`."""

    heading: str
    students: Sequence[Student]


def plain_sheet(book: Book) -> Sheet:
    live = list(map(str, book.activity_names))
    header = ["name", "id", *_headings(book, ["name", "id", *live, "total"]), *live, "total"]
    return Sheet(header, [_plain_row(book, book.line(student)) for student in book.students])


def _plain_row(book: Book, line: Line) -> Row:
    live = [EXCUSED if presence == Presence.EXCUSED else presence.mark for presence in line.presences]
    return [line.student.name, Quoted(line.student.school_id), *_marks(book, line, EXCUSED, None), *live, line.total]


def moodle_match(students: Sequence[Student]) -> MoodleMatch | None:
    """The column that finds the most students. Names will not do: Moodle matches IDs, usernames and email addresses."""
    found: dict[str, list[Student]] = {}
    for student in students:
        for heading, cell in student.identity.items():
            if cell and (cell == student.school_id or "@" in cell or heading.casefold() == "username"):
                found.setdefault(heading, []).append(student)
    return max(map(MoodleMatch._make, found.items()), key=lambda match: len(match.students), default=None)


def moodle_sheet(book: Book, match: MoodleMatch) -> Sheet:
    """Moodle would give the marks of a row with no identifier to the student above it, so such rows are left out.

    It reads "-" as no mark. There is no total, which it would count as one more task.
    """
    identities = [student.identity for student in match.students]
    columns = list(dict.fromkeys(heading for identity in identities for heading in identity))
    no_mark = Identifier("-")
    rows = [
        [*_identifiers(identity, columns), *_marks(book, book.line(student), no_mark, no_mark)]
        for student, identity in zip(match.students, identities, strict=True)
    ]
    return Sheet([*columns, *_headings(book, columns)], rows)


def canvas_sheet(book: Book) -> Sheet:
    """Canvas wants its own columns in its own order, and reads "EX" as excused. It works out its own total."""
    identities = [_canvas_identity(student) for student in book.students]
    given = {heading for identity in identities for heading in identity}
    names = ["LastName", "FirstName"] if "LastName" in given else ["Student"]
    optional = [heading for heading in ("Integration ID", "Root Account") if heading in given]
    columns = [*names, "ID", "SIS User ID", "SIS Login ID", *optional, "Section"]
    headings = _headings(book, columns)
    points = ["Points Possible", *[None] * (len(columns) - 1), *[FULL_MARKS] * len(headings)]
    rows = [
        [*_identifiers({names[0]: student.name} | identity, columns), *_marks(book, book.line(student), "EX", None)]
        for student, identity in zip(book.students, identities, strict=True)
    ]
    return Sheet([*columns, *headings], [points, *rows])


def _canvas_identity(student: Student) -> dict[str, str]:
    """Canvas's "ID" is a number of its own, so an ID from any other roster must not go there."""
    return student.identity if student.layout == Layout.CANVAS else {"SIS User ID": student.school_id}


def _identifiers(identity: dict[str, str], columns: Sequence[str]) -> list[Identifier]:
    return [Identifier(identity.get(heading, "")) for heading in columns]


def _headings(book: Book, others: Sequence[str]) -> list[str]:
    """No two are alike. A title that is taken gains its task's number, so an earlier column never changes its name."""
    taken = {heading.casefold() for heading in (*others, TAKING_PART)}
    headings = []
    for task in book.tasks:
        heading = str(task.name)
        while heading.casefold() in taken or _CANVAS_ASSIGNMENT_ID.search(heading):
            heading = f"{heading} #{task.number}"
        taken.add(heading.casefold())
        headings.append(heading)
    return [*headings, TAKING_PART] if book.register.activities else headings


def _marks(book: Book, line: Line, excused: object, no_mark: object) -> Iterator[object]:
    for cell in line.cells:
        if cell.mark is not None:
            yield cell.mark
        else:
            yield excused if cell.work.excused else no_mark
    if book.register.activities:
        yield no_mark if line.taking_part is None else line.taking_part.mark
