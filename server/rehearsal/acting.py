"""Pretend students take part through the same forms as real ones.

Nothing runs by itself. The teacher's page keeps asking for a turn, in which everyone who is ready takes a step.
"""

import time

from sqlalchemy import Connection

from engine.teaching.own_question import OwnQuestion
from engine.teaching.pretend import Pretender
from server.classroom.activities import RUNNERS
from server.classroom.activities.ask_views import AskPart
from server.classroom.activities.rounds_views import RoundsPart
from server.classroom.activities.runner import Form, Part, Participant
from server.classroom.activities.tournament import TournamentPart
from server.classroom.visit import NOTE_PRESENCE_EVERY, note_action
from server.storage.activities import Activity, Phase, find_activity
from server.storage.classrooms import Classroom, find_classroom
from server.storage.database import database, lock
from server.storage.students import Student, change_student, students_of
from server.web.languages import shown

STEPS_IN_A_TURN = 2
SECONDS_BETWEEN_TURNS = 0.5


def take_turn(classroom: Classroom, hurry: bool) -> bool:
    """Whether anyone did anything. In a `hurry`, nobody stops to think."""
    with database().read() as connection:
        cast = [student for student in students_of(connection, classroom.id) if student.pretend and not student.removed]
        activity = find_activity(connection, classroom.activity_id)
        busy = _unfinished(connection, activity, cast)
    _keep_present(classroom, cast)
    ready = [student for student in busy if activity and (hurry or _has_thought(student, activity))]
    return sum(_take_steps(classroom.id, student) for student in ready) > 0


def _unfinished(connection: Connection, activity: Activity | None, cast: list[Student]) -> list[Student]:
    if activity is None or activity.phase != Phase.OPEN:
        return []
    statuses = RUNNERS[activity.type].statuses(connection, activity)
    return [student for student in cast if student.id not in statuses or not statuses[student.id].done]


def _keep_present(classroom: Classroom, cast: list[Student]) -> None:
    if unseen := [student for student in cast if time.time() - student.seen_at >= NOTE_PRESENCE_EVERY]:
        with database().write(classroom.id) as connection:
            for student in unseen:
                change_student(connection, student.id, seen_at=time.time())


def _has_thought(student: Student, activity: Activity) -> bool:
    begins_at = activity.opened_at + Pretender(student.id).seconds_to_begin(activity.mark)
    return time.time() >= max(begins_at, student.acted_at + SECONDS_BETWEEN_TURNS)


def _take_steps(classroom_id: str, student: Student) -> int:
    """Under the locks that a real student's move takes. Returns how many were taken."""
    with database().write(shared=classroom_id) as connection:
        lock(connection, student.id)
        classroom = find_classroom(connection, "id", classroom_id)
        activity = find_activity(connection, classroom.activity_id) if classroom else None
        if classroom is None or activity is None or activity.phase != Phase.OPEN:
            return 0
        participant = Participant(connection, classroom, activity, student)
        runner = RUNNERS[activity.type]
        if runner.poll(participant).work_is_overdue:
            runner.do_overdue_work(participant)
        part = runner.take_part(participant, None)
        steps = 0
        while steps < STEPS_IN_A_TURN and (form := _next_form(participant, part)):
            part = runner.take_part(participant, form)
            steps += 1
            if not isinstance(part, RoundsPart):
                break
        if steps:
            note_action(connection, student)
        return steps


def _next_form(participant: Participant, part: Part) -> Form | None:
    """What they send from this page, if it asks anything of them."""
    activity = participant.activity
    pretender = Pretender(participant.student.id)
    match part:
        case RoundsPart(screen=screen) if screen.to_move and not part.catch_up:
            action = pretender.action(screen.setup, screen.view, f"{activity.id} {screen.turn}")
            return {"turn": screen.turn, "action": action}
        case RoundsPart(screen=screen) if screen.has_next_round or part.catch_up:
            return {"turn": screen.turn}
        case AskPart(question=question):
            return {"action": pretender.action(question.setup, question.view, activity.mark, activity.ballot)}
        case TournamentPart():
            return {"text": pretender.rule_of_thumb(activity.setup)}
    if "question" in activity.options:
        return {"reply": shown(pretender.reply(OwnQuestion.unpack(activity.options["question"]), activity.mark))}
    return None
