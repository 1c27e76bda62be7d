"""Finds the class that a typed code leads to, and slows anyone who guesses."""

import hmac

from flask import request

from engine.core.fields import InputError
from engine.core.messages import say, say_count
from server.classroom.codes import CARD_CODE, CLASS_CODE, SEAT_CODE
from server.classroom.invitation import scan_proof
from server.storage import classrooms
from server.storage.classrooms import Classroom
from server.storage.database import database
from server.storage.students import (
    find_student,
)
from server.web import limits
from server.web.security import device_id

OWN_GUESSES = limits.Rate("own guesses", burst=8, seconds=10)
# A guesser can shed a cookie, but not an address. A whole school may share one, hence the deep allowance.
SHARED_GUESSES = limits.Rate("shared guesses", burst=1000, seconds=0.5)


def seconds_to_wait(code: str) -> float:
    if hmac.compare_digest(request.form.get("scanned", "").encode(), scan_proof(code).encode()):
        return 0
    return max(limits.wait_for(OWN_GUESSES, device_id()), limits.wait_for(SHARED_GUESSES, limits.address()))


def find_by_code(code: str) -> Classroom:
    if len(code) not in (CLASS_CODE, SEAT_CODE, CARD_CODE):
        message = say_count(
            "A code has {count} letter or digit. Check it with whoever gave it to you.",
            "A code has {count} letters and digits. Check it with whoever gave it to you.",
            CARD_CODE if len(code) > SEAT_CODE else CLASS_CODE,
        )
        raise InputError("code", message)
    with database().read() as connection:
        if classroom := classrooms.find_by(connection, "code", code):
            return classroom
        student = find_student(connection, "card_code" if len(code) == CARD_CODE else "seat_code", code)
        if student and (classroom := classrooms.find_classroom(connection, "id", student.classroom_id)):
            return classroom
    limits.spend(OWN_GUESSES, device_id())
    limits.spend(SHARED_GUESSES, limits.address())
    raise no_such_code(code)


def no_such_code(code: str) -> InputError:
    if len(code) == CARD_CODE:
        return InputError("code", say("No seat card has that code. Check it, or ask your teacher for a new card."))
    if len(code) == SEAT_CODE:
        return InputError("code", say("That seat code is wrong, or has been used. Ask your teacher for a new one."))
    message = say(
        "No class has the code {code}, and no table of friends has it. Check it with whoever gave it to you.", code=code
    )
    return InputError("code", message)
