"""How a class did on one task, and the questions that it missed most. Nobody is named."""

import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from statistics import mode
from typing import NamedTuple

from flask import url_for
from sqlalchemy import Connection

from engine.coaching.record import Decision
from engine.core.messages import say, say_count
from engine.core.positions import Position
from engine.core.setup import Setup
from engine.teaching.crowd import common_mistakes
from engine.teaching.homework import FirstAnswer, TaskKind
from engine.teaching.own_question import QuestionKind
from engine.teaching.plans import ActivityType
from engine.teaching.problem_set import question_from_json
from server.classroom.activities.rounds_views import mistake_line
from server.homework.items import own_questions
from server.marks.cells import Standing, cell_of
from server.marks.written import labelled, written_items
from server.storage.activities import find_activity
from server.storage.attempts import read_attempt
from server.storage.classrooms import Classroom
from server.storage.homework import Task, Work, work_on_task
from server.storage.students import students_of

MOST_SHOWN = 5
MOST_REPLAYED = 100
"""Rounds are replayed to be read, so a larger class is sampled."""


class AskForm(NamedTuple):
    """What starts that very question as a live activity."""

    url: str
    fields: Mapping[str, object]


class Missed(NamedTuple):
    question: str
    toll: str
    ask: AskForm | None
    usual_answer: str = ""


class Reasons(NamedTuple):
    """What the class wrote for one "why?", which is never right or wrong."""

    question: str
    texts: Sequence[str]


class TaskReport(NamedTuple):
    """`after` is the number of the class's present activity, by which a double click starts only one more."""

    task: Task
    standings: Sequence[tuple[Standing, int]]
    missed: Sequence[Missed]
    reasons: Sequence[Reasons]
    still_open: bool
    after: int


class _Item(NamedTuple):
    question: str
    show_reply: Callable[[str], str]
    ask: AskForm | None


def task_report(connection: Connection, classroom: Classroom, task: Task) -> TaskReport:
    now = time.time()
    work = work_on_task(connection, task.id)
    cells = [
        cell_of(task, student, work.get(student.id), now)
        for student in students_of(connection, classroom.id)
        if not student.removed and (student.id in work or not task.makes_up)
    ]
    tally = Counter(cell.standing for cell in cells)
    begun = [cell.work for cell in cells if cell.work.begun_at]
    if task.kind == TaskKind.ROUNDS:
        missed = _in_rounds(connection, classroom, task, begun)
    else:
        missed = _in_common(_items(classroom, task), [one.answers for one in begun])
    present = find_activity(connection, classroom.activity_id)
    return TaskReport(
        task,
        [(standing, tally[standing]) for standing in Standing if tally[standing]],
        missed,
        _reasons(task, begun),
        still_open=task.kind.is_common and bool(tally[Standing.NOT_BEGUN] or tally[Standing.UNDER_WAY]),
        after=present.number if present else 0,
    )


def _reasons(task: Task, begun: Sequence[Work]) -> list[Reasons]:
    questions = own_questions(task) if task.kind == TaskKind.QUESTIONS else ()
    return [
        Reasons(question.prompt, sorted(work.answers[index].text for work in begun if index in work.answers))
        for index, question in enumerate(questions)
        if question.kind == QuestionKind.WHY
    ]


def _items(classroom: Classroom, task: Task) -> list[_Item]:
    if task.kind != TaskKind.TEST:
        url = url_for("asking.question", key=classroom.key)
        return [
            _Item(one.prompt, one.show_reply, AskForm(url, one.live.form) if one.live else None)
            for one in written_items(task)
        ]
    items = []
    for question in map(question_from_json, task.details["problems"]):
        game = question.setup.game
        prompt = say("You have {position}. What do you do?", position=game.name_position(question.position))
        words_for = {action: game.name_actions([action]) for action in question.choices}
        items.append(_Item(prompt, labelled(words_for), _position_form(classroom, question.setup, question.position)))
    return items


def _in_common(items: Sequence[_Item], sheets: Sequence[Mapping[int, FirstAnswer]]) -> list[Missed]:
    found = []
    for index, item in enumerate(items):
        given = [answers[index] for answers in sheets if index in answers]
        if wrong := [answer.text for answer in given if answer.right is False]:
            found.append((len(wrong), _missed(item, wrong, len(given))))
    found.sort(key=lambda counted: -counted[0])
    return [missed for _, missed in found[:MOST_SHOWN]]


def _missed(item: _Item, wrong: Sequence[str], answered: int) -> Missed:
    toll = say_count("{count} of {total} missed it.", "{count} of {total} missed it.", len(wrong), total=answered)
    usual = mode([text for text in wrong if text] or [""])
    return Missed(item.question, toll, item.ask, item.show_reply(usual))


def _in_rounds(connection: Connection, classroom: Classroom, task: Task, begun: Sequence[Work]) -> list[Missed]:
    setup = Setup.from_key(task.setup)
    attempts = (read_attempt(connection, work.student_id, task.attempt_name) for work in begun[:MOST_REPLAYED])
    decisions = [
        Decision.of(call.setup, call.verdict) for stored in attempts if stored for call in stored.attempt.calls
    ]
    found = []
    for mistake in common_mistakes(setup.game, decisions, MOST_SHOWN):
        line = mistake_line(setup, mistake, {})
        found.append(Missed(line.choice, line.toll, _position_form(classroom, setup, mistake.position)))
    return found


def _position_form(classroom: Classroom, setup: Setup, position: Position) -> AskForm:
    url = url_for("teach.start", key=classroom.key, activity=ActivityType.ASK, kind=setup.game)
    return AskForm(url, {**setup.query, **position})
