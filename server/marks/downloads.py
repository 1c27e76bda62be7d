"""Downloading the gradebook."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, Response, request

from engine.core.messages import say
from server.classroom.control import controlled_classroom
from server.marks.book import Book, book_of, class_list
from server.marks.gradebook import MoodleMatch, Sheet, canvas_sheet, moodle_match, moodle_sheet, plain_sheet
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.storage.students import Layout, Student
from server.web.errors import RefusalError
from server.web.spreadsheet import csv_download

blueprint = Blueprint("gradebook", __name__, url_prefix="/teach/<token:key>")
MOODLE_NEEDS = say("Moodle finds students by ID number, username or email address. Import a roster that has one.")


@dataclass(frozen=True)
class Readiness:
    """How far the roster has what Moodle and Canvas need. The counts are of students who lack it."""

    moodle: MoodleMatch | None
    unknown_to_moodle: int
    unknown_to_canvas: int
    moodle_needs: str = MOODLE_NEEDS

    @staticmethod
    def of(students: Sequence[Student]) -> "Readiness":
        moodle = moodle_match(students)
        return Readiness(
            moodle,
            unknown_to_moodle=len(students) - len(moodle.students if moodle else ()),
            unknown_to_canvas=sum(student.layout != Layout.CANVAS for student in students),
        )


@blueprint.get("/gradebook.csv")
def plain(key: str) -> Response:
    classroom, book = _open_book(key)
    return _download(classroom, "gradebook", plain_sheet(book))


@blueprint.get("/moodle.csv")
def moodle(key: str) -> Response:
    classroom, book = _open_book(key)
    match = moodle_match(book.students)
    if match is None:
        raise RefusalError(409, say("This class has no IDs"), MOODLE_NEEDS)
    return _download(classroom, "moodle", moodle_sheet(book, match))


@blueprint.get("/canvas.csv")
def canvas(key: str) -> Response:
    classroom, book = _open_book(key)
    return _download(classroom, "canvas", canvas_sheet(book))


def _open_book(key: str) -> tuple[Classroom, Book]:
    with database().read() as connection:
        classroom = controlled_classroom(connection, key)
        return classroom, book_of(connection, classroom, class_list(connection, classroom))


def _download(classroom: Classroom, layout: str, sheet: Sheet) -> Response:
    name = f"{layout} {classroom.code} {classroom.name}"
    return csv_download(name, sheet.header, sheet.rows, "semicolons" in request.args)
