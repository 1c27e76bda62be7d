"""Seat cards to print: a name, a code that works again and again, and its QR code."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, render_template, request
from markupsafe import Markup
from sqlalchemy import Connection

from engine.core.messages import say
from server.classroom import control
from server.classroom.codes import CARD_CODE, in_halves, new_code
from server.classroom.invitation import invitation, scan_proof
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


@blueprint.get("/teach/<token:key>/cards")
def page(key: str) -> str:
    """`student` asks for one card, and `first` for the batch that begins there."""
    with control.controlling(key) as (connection, classroom):
        wanted = request.args.get("student")
        present = [student for student in students_of(connection, classroom.id) if not student.removed]
        chosen = [student for student in present if wanted in (None, student.id)]
        batches = {start + 1: min(start + CARDS_AT_ONCE, len(chosen)) for start in range(0, len(chosen), CARDS_AT_ONCE)}
        first = next((first for first in batches if str(first) == request.args.get("first")), 1)
        holders = _with_cards(connection, chosen[first - 1 :][:CARDS_AT_ONCE])
    way_in = invitation(classroom)
    cards = [_card(student, way_in.root) for student in holders]
    return render_template(
        "roster/cards.html",
        classroom=classroom,
        invitation=way_in,
        sheets=[cards[start : start + CARDS_ON_SHEET] for start in range(0, len(cards), CARDS_ON_SHEET)],
        batches=batches if len(batches) > 1 else {},
        shown=first,
    )


def _with_cards(connection: Connection, students: Sequence[Student]) -> list[Student]:
    """A code is made when its card is first shown, so a student who has one can be taken to have the card."""
    made = {
        student.id: replace(student, card_code=new_code(CARD_CODE)) for student in students if not student.card_code
    }
    save_students(connection, list(made.values()))
    return [made.get(student.id, student) for student in students]


def _card(student: Student, root: str) -> Card:
    """The code travels in the query, which no log keeps. Its page seats nobody until a button is pressed."""
    link = public_url("join.form", root, code=student.card_code, scanned=scan_proof(student.card_code))
    return Card(student, in_halves(student.card_code), qr_code(link, say("QR code to take this seat")))
