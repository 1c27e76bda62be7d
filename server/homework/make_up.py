"""Making up a live activity: homework for those who missed it."""

import time

from sqlalchemy import Connection

from engine.teaching.drill import Question
from engine.teaching.homework import TaskKind
from engine.teaching.own_question import OwnQuestion
from engine.teaching.plans import ActivityType
from server.classroom.activities import RUNNERS
from server.homework.contents import Content, lesson_content, positions_content, questions_content
from server.homework.form import a_week_on
from server.storage.activities import Activity
from server.storage.homework import Task, new_task_id
from server.storage.students import students_of
from server.web.times import read_time

ROUNDS_FOR_A_TOURNAMENT = 5


def who_missed(connection: Connection, activity: Activity) -> list[str]:
    """The ids of those who did not finish it, including any who came to the class later."""
    runner = RUNNERS[activity.type]
    if not runner.has_answers:
        return []
    statuses = runner.statuses(connection, activity)
    students = (student.id for student in students_of(connection, activity.classroom_id) if not student.removed)
    return [student for student in students if not (student in statuses and statuses[student].done)]


def make_up_for(activity: Activity, zone: str) -> Task:
    """Open now, for a week. Whatever the class has not been told is held until then."""
    kind, content = _alone(activity)
    return Task(
        id=new_task_id(),
        room_id=activity.classroom_id,
        number=0,
        kind=kind,
        title="",
        **content._asdict(),
        opens_at=time.time(),
        due_at=read_time(a_week_on(zone), zone, "due"),
        zone=zone,
        held=kind.can_be_held and not activity.answered and activity.options.get("coach") != "on",
        makes_up=activity.id,
    )


def _alone(activity: Activity) -> tuple[TaskKind, Content]:
    """The same question, or else rounds of the same game, with computers in the other seats."""
    if "question" in activity.options:
        return TaskKind.QUESTIONS, questions_content([OwnQuestion.unpack(activity.options["question"])])
    setup = activity.setup
    if activity.type is ActivityType.LESSON:
        return TaskKind.LESSON, lesson_content(setup, {f"step-{activity.options['step']}": "on"})
    if activity.type is ActivityType.ASK:
        actions = setup.game.actions(setup.game.view_at(activity.options, setup.seat))
        return TaskKind.TEST, positions_content([Question(setup, dict(activity.options), tuple(actions))])
    return TaskKind.ROUNDS, Content.of(setup, {}, activity.options.get("rounds", ROUNDS_FOR_A_TOURNAMENT))
