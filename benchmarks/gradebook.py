"""The grid and the gradebook of a large class, each of which should take under a second.

python -m benchmarks.gradebook
"""

import json
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median

from flask import Flask
from sqlalchemy import Connection, insert

from app import Settings, create_app
from engine.coaching import coach
from engine.core.setup import Setup
from engine.teaching.homework import FirstAnswer, Marking, TaskKind
from engine.teaching.plans import ActivityType
from server.classroom.control import NEW_CODE, open_classroom
from server.storage.activities import Activity, Phase, insert_activity
from server.storage.classrooms import Classroom
from server.storage.decisions import Origin, record_decision
from server.storage.homework import Task, Work, insert_task
from server.storage.schema import task_work
from server.storage.students import Layout, Student, insert_students

STUDENTS = 1000
TASKS = 30
QUESTIONS = 10
LIVE_ACTIVITIES = 10
DECISIONS_IN_EACH = 3
REPEATS = 5
PAGES = ("marks", "gradebook.csv", "moodle.csv", "canvas.csv")


def fill_class(connection: Connection, size: int = STUDENTS) -> Classroom:
    """Everyone has answered every question of every test, and has played in every live activity."""
    classroom = open_classroom(connection, "the teacher's browser")
    students = [_student(classroom, number) for number in range(1, size + 1)]
    insert_students(connection, students)
    random = Random(0)
    for number in range(TASKS):
        task = Task(
            f"{classroom.id}{number}", classroom.id, 0, TaskKind.TEST, "Test", "dice", "{}", QUESTIONS, QUESTIONS
        )
        insert_task(connection, replace(task, opens_at=1, due_at=time.time(), marking=Marking.RIGHT_ANSWERS))
        connection.execute(insert(task_work), [_work(task, student, random)._asdict() for student in students])
    for number in range(1, LIVE_ACTIVITIES + 1):
        _play_live(connection, classroom, number, students)
    return classroom


def _student(classroom: Classroom, number: int) -> Student:
    name = f"Student {number}"
    school_id = f"{number:07}"
    identity = json.dumps({"Student": name, "ID": str(number), "SIS User ID": school_id, "Section": "A"})
    student = Student(f"{classroom.id}{number}", classroom.id, number, name, seen_at=0, acted_at=0)
    return replace(student, school_id=school_id, layout=Layout.CANVAS, identity_json=identity)


def _work(task: Task, student: Student, random: Random) -> Work:
    answers = {item: FirstAnswer("keep", random.random() < 0.7) for item in range(QUESTIONS)}
    return Work(task.id, student.id, begun_at=2, finished_at=3).with_answers(answers)


def _play_live(connection: Connection, classroom: Classroom, number: int, students: list[Student]) -> None:
    setup = Setup.from_key("dice")
    activity = Activity(
        f"{classroom.id}{number}", classroom.id, number, ActivityType.PLAY, setup.key, "{}", opened_at=1
    )
    insert_activity(connection, replace(activity, phase=Phase.ENDED))
    verdict = coach.advise(setup, setup.game.view_at({"roll": 1, "face": 4}, setup.seat))
    for student in students * DECISIONS_IN_EACH:
        record_decision(connection, Origin(student.id, activity.id, activity.type), setup, verdict)


def measure(app: Flask, path: str) -> str:
    """The first request compiles templates, and is given apart."""
    wall = []
    cpu = []
    for _ in range(1 + REPEATS):
        wall.append(-time.perf_counter())
        cpu.append(-time.process_time())
        response = app.test_client().get(path, buffered=True)
        wall[-1] += time.perf_counter()
        cpu[-1] += time.process_time()
        if response.status_code != 200:
            raise RuntimeError(response.status)
    return f"median {median(wall[1:]):.2f} s (CPU {median(cpu[1:]):.2f} s), first {wall[0]:.2f} s (CPU {cpu[0]:.2f} s)"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder)))
        database = app.extensions["database"]
        with database.write(NEW_CODE) as connection:
            classroom = fill_class(connection)
        print(f"{STUDENTS} students, {TASKS} tasks and {LIVE_ACTIVITIES} live activities")
        for page in PAGES:
            print(f"{page:14}", measure(app, f"/teach/{classroom.key}/{page}"))
        database.close()


if __name__ == "__main__":
    main()
