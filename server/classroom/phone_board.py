"""The board that every phone shows once an activity has closed. It is drawn once for each version and language."""

from typing import NamedTuple

from flask import get_template_attribute
from markupsafe import Markup

from server.classroom.activities import RUNNERS
from server.classroom.activities.runner import Participant
from server.classroom.audience import Audience
from server.runtime.memory import Memory
from server.web.languages import language
from server.web.links import script_root


class PhoneBoard(NamedTuple):
    markup: Markup
    pending: bool


_boards: Memory[object, PhoneBoard] = Memory(64)


def phone_board(participant: Participant) -> PhoneBoard:
    """Nothing in a closed activity changes without a change to its class."""
    key = participant.classroom, participant.activity.mark, language(), script_root()
    board = _boards.recall(key, lambda: _draw(participant))
    return _boards.put(key, _draw(participant)) if board.pending else board


def _draw(participant: Participant) -> PhoneBoard:
    runner = RUNNERS[participant.activity.type]
    board = runner.board(participant.connection, participant.classroom, participant.activity, Audience.PHONE)
    macro = get_template_attribute(f"class/activities/{runner.template}.html", "board")
    return PhoneBoard(macro(participant.classroom, board), board.pending)
