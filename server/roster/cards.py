"""Seat cards to print: a name, a code that works again and again, and its QR code."""

from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from sqlalchemy import Connection

from engine.core.messages import say
from server.classroom import control
from server.classroom.codes import CARD_CODE, in_halves, new_code
from server.classroom.invitation import invitation, scan_proof
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.storage.students import Student, save_students, students_of
from server.web.links import public_url
from server.web.qr import qr_code

blueprint = Blueprint("cards", __name__)
CARDS_ON_SHEET = 10
CARDS_AT_ONCE = 100


class Card(NamedTuple):
    student: Student
    code: str
    qr: Markup


@blueprint.post("/teach/<token:key>/cards")
def issue(key: str) -> ResponseReturnValue:
    """A code is made only when its card is asked for, so a student who has one can be taken to have the card."""
    with control.controlling(key) as (connection, classroom):
        lacking = (student for student in _chosen(connection, classroom) if not student.card_code)
        save_students(connection, [replace(student, card_code=new_code(CARD_CODE)) for student in lacking])
    return redirect(url_for("cards.page", key=key, student=request.args.get("student")), 303)


@blueprint.get("/teach/<token:key>/cards")
def page(key: str) -> str:
    """`first` asks for the batch that begins there."""
    with database().read() as connection:
        classroom = control.controlled_classroom(connection, key)
        chosen = _chosen(connection, classroom)
    holders = [student for student in chosen if student.card_code]
    batches = {start + 1: min(start + CARDS_AT_ONCE, len(holders)) for start in range(0, len(holders), CARDS_AT_ONCE)}
    first = next((first for first in batches if str(first) == request.args.get("first")), 1)
    way_in = invitation(classroom)
    cards = [_card(student, way_in.root) for student in holders[first - 1 :][:CARDS_AT_ONCE]]
    return render_template(
        "roster/cards.html",
        classroom=classroom,
        invitation=way_in,
        sheets=[cards[start : start + CARDS_ON_SHEET] for start in range(0, len(cards), CARDS_ON_SHEET)],
        batches=batches if len(batches) > 1 else {},
        shown=first,
        some_lack_cards=len(holders) < len(chosen),
    )


def _chosen(connection: Connection, classroom: Classroom) -> list[Student]:
    """The whole class, unless `student` asks for one."""
    present = (student for student in students_of(connection, classroom.id) if not student.removed)
    return [student for student in present if request.args.get("student") in (None, student.id)]


def _card(student: Student, root: str) -> Card:
    """The code travels in the query, which no log keeps. Its page seats nobody until a button is pressed."""
    link = public_url("join.form", root, code=student.card_code, scanned=scan_proof(student.card_code))
    return Card(student, in_halves(student.card_code), qr_code(link, say("QR code to take this seat")))
