"""Pretend students at their homework. As in any class, a few never begin it."""

import time
from collections.abc import Iterator, Mapping, Sequence

from engine.teaching.homework import TaskKind
from engine.teaching.pretend import Pretender
from server.homework.desk import Desk
from server.homework.items import lesson_items
from server.homework.student import WORK_AT
from server.run.screen import RunScreen
from server.storage.classrooms import Classroom
from server.storage.database import database, lock
from server.storage.homework import Task, Work, find_task, find_work, tasks_of, work_of_class
from server.storage.students import Student
from server.web.languages import shown

STEPS_IN_A_TURN = 3


def do_homework(classroom: Classroom, cast: Sequence[Student]) -> bool:
    """Each gets on with the first task that they mean to do. Returns whether anyone had one."""
    with database().read() as connection:
        tasks = [task for task in tasks_of(connection, classroom.id) if task.is_open(time.time())]
        works = {(work.task_id, work.student_id): work for work in work_of_class(connection, classroom.id)}
    chosen = [(student, task) for student in cast if (task := next(_to_do(student, tasks, works), None))]
    for student, task in chosen:
        _work_at(classroom, student, task.id)
    return bool(chosen)


def _to_do(student: Student, tasks: Sequence[Task], works: Mapping[tuple[str, str], Work]) -> Iterator[Task]:
    for task in tasks:
        work = works.get((task.id, student.id))
        waiting = not (work.finished_at or work.excused) if work else not task.makes_up
        if waiting and Pretender(student.id).does_homework(task.id):
            yield task


def _work_at(classroom: Classroom, student: Student, task_id: str) -> None:
    with database().write(shared=classroom.id) as connection:
        lock(connection, student.id)
        task = find_task(connection, classroom.id, task_id)
        if task is None:
            return
        work = find_work(connection, task_id, student.id) or Work(task_id, student.id)
        desk = Desk(connection, classroom, student, task, work)
        for _ in range(STEPS_IN_A_TURN):
            if not desk.work.finished_at:
                WORK_AT[task.kind](desk, _next_form(desk))


def _next_form(desk: Desk) -> Mapping[str, str]:
    pretender = Pretender(desk.student.id)
    page = WORK_AT[desk.task.kind](desk, None).context
    if desk.task.kind is TaskKind.QUESTIONS:
        reply = pretender.reply(page["question"], f"{desk.task.id} {page['turn']}")
        return {"turn": str(page["turn"]), "reply": shown(reply)}
    if desk.task.kind is TaskKind.LESSON:
        index = page["page"].number - 1
        step, puzzle = lesson_items(desk.task)[index]
        tried = index in desk.work.answers
        return {"show": "1"} if tried else {"answer": pretender.first_try(puzzle.question, step.slug)}
    screen = page["screen"].problem if isinstance(page["screen"], RunScreen) else page["screen"]
    if not screen.to_move:
        return {"turn": screen.turn}
    occasion = f"{desk.task.id} {screen.turn}"
    offered = screen.offer.actions if screen.offer else ()
    return {"turn": screen.turn, "action": pretender.action(screen.setup, screen.view, occasion, offered=offered)}
