"""A homework task on paper, for students who cannot reach the server from home.

Browsers print a page's address on it. So the sheet has a signed address of its own, without the class's private key.
"""

import hmac

from flask import abort, current_app

from engine.core.messages import say, sentences
from engine.core.setup import Setup
from engine.teaching.homework import TaskKind
from engine.teaching.problem_set import ProblemSet
from engine.unit.sheets.homework import own_exercise, puzzle_exercise
from engine.unit.sheets.positions import drawn, exercises_of, questions_in
from engine.unit.worksheet import Worksheet
from server.homework.items import lesson_items, own_questions
from server.storage.database import database
from server.storage.homework import Task, find_task

SIGNATURE_LENGTH = 24
IN_PLACE_OF_PLAY = 6
"""Paper cannot deal, so rounds and runs become up to this many positions under the same rules."""


def task_of(classroom_id: str, task_id: str) -> Task:
    with database().read() as connection:
        return find_task(connection, classroom_id, task_id) or abort(404)


def ticket_for(task: Task) -> str:
    return _signed(f"{task.room_id}.{task.id}")


def task_with(ticket: str) -> Task:
    place = ticket.rpartition(".")[0]
    if not hmac.compare_digest(ticket.encode(), _signed(place).encode()):
        abort(404)
    return task_of(*place.split("."))


def sheet_of(task: Task) -> Worksheet:
    if task.kind is TaskKind.QUESTIONS:
        return Worksheet("", [own_exercise(question) for question in own_questions(task)])
    setup = Setup.from_key(task.setup)
    if task.kind is TaskKind.LESSON:
        exercises = [puzzle_exercise(item.puzzle) for item in lesson_items(task)]
        return Worksheet(setup.game.describe(), exercises, setup.game)
    is_test = task.kind is TaskKind.TEST
    problems = ProblemSet.from_json(task.details) if is_test else drawn(setup, task.id, IN_PLACE_OF_PLAY)
    rivals = say("Opponents: {name}. {thinks}", name=setup.character.name, thinks=setup.character.thinks)
    rules = sentences(setup.game.describe(), rivals if setup.game.contested else "")
    asked = [question.position for question in questions_in(problems)]
    return Worksheet(rules, exercises_of(problems), setup.game, setup, asked)


def _signed(place: str) -> str:
    signature = hmac.digest(current_app.config["SECRET_KEY"].encode(), f"sheet {place}".encode(), "sha256")
    return f"{place}.{signature.hex()[:SIGNATURE_LENGTH]}"
