"""Pretend students take part in the live activity, through the same forms as real ones."""

import time
from collections.abc import Sequence

from engine.teaching.own_question import OwnQuestion
from engine.teaching.plans import ActivityType
from engine.teaching.pretend import Pretender
from server.classroom.activities import RUNNERS
from server.classroom.activities.ask_views import AskPart
from server.classroom.activities.lesson_step import LessonPart
from server.classroom.activities.rounds_views import RoundsPart
from server.classroom.activities.runner import Form, Part, Participant
from server.classroom.activities.tournament import TournamentPart
from server.classroom.visit import note_action
from server.storage.activities import Activity, Phase, find_activity
from server.storage.classrooms import Classroom, find_classroom
from server.storage.database import database, lock
from server.storage.students import Student
from server.web.languages import shown

STEPS_IN_A_TURN = 2
SECONDS_BETWEEN_TURNS = 0.5


def take_part(classroom: Classroom, cast: Sequence[Student], hurry: bool) -> bool:
    """Whether anyone took a step."""
    with database().read() as connection:
        activity = find_activity(connection, classroom.activity_id)
        if activity is None or activity.phase != Phase.OPEN:
            return False
        statuses = RUNNERS[activity.type].statuses(connection, activity)
    unfinished = [student for student in cast if student.id not in statuses or not statuses[student.id].done]
    ready = [student for student in unfinished if hurry or _has_thought(student, activity)]
    return sum(_take_steps(classroom.id, student) for student in ready) > 0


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
        case LessonPart(page=page):
            asked = page.puzzle.question
            return {"answer": asked.answer if page.attempt.reply else pretender.first_try(asked, activity.id)}
        case TournamentPart():
            return {"text": pretender.rule_of_thumb(activity.setup)}
    if activity.type == ActivityType.QUESTION:
        return {"reply": shown(pretender.reply(OwnQuestion.unpack(activity.options["question"]), activity.mark))}
    return None
