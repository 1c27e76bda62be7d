"""What the teacher does to a class. Each function runs in a transaction that holds the class's lock."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.core.fields import Field, read_fields
from engine.core.messages import say, say_count
from engine.core.setup import Setup
from server.classroom.activities import RUNNERS
from server.classroom.activities.runner import PHASE_AFTER, Command, Form, Runner
from server.classroom.codes import CLASS_CODE, new_code
from server.storage import activities, classrooms
from server.storage.activities import Activity, Phase
from server.storage.classrooms import Classroom
from server.storage.database import Database, database, lock
from server.storage.erasing import erase
from server.storage.students import Student, students_of
from server.storage.teachers import new_key
from server.web.errors import DATABASE_ERRORS, RefusalError
from server.web.security import new_id

MOST_ACTIVITIES = 200
NEW_CODE = "new class"
PLAN_STEP = Field("plan_step", say("The step of the plan"), 0, 100)


def controlled_classroom(connection: Connection, key: str) -> Classroom:
    classroom = classrooms.find_classroom(connection, "key", key)
    if classroom is None:
        raise RefusalError(
            404,
            say("No class has this link"),
            say("Check that you copied all of it. The class may also have been deleted."),
        )
    return classroom


@contextmanager
def controlling(key: str) -> Iterator[tuple[Connection, Classroom]]:
    """Students' moves share the lock that this takes, so none of them straddles a change."""
    with database().write() as connection:
        lock(connection, controlled_classroom(connection, key).id)
        yield connection, controlled_classroom(connection, key)


def open_classroom(connection: Connection, device: str, friends_setup: str = "", **details: Any) -> Classroom:
    """It needs the lock NEW_CODE. `details` are by field of Classroom."""
    while classrooms.find_by(connection, "code", code := new_code(CLASS_CODE)):
        continue
    now = time.time()
    classroom = Classroom(new_id(), code, new_key(), device, now, now, friends_setup=friends_setup)
    classroom = replace(classroom, **details)
    classrooms.insert_classroom(connection, classroom)
    return classroom


def delete_expired(database: Database) -> None:
    """If the database is in trouble, this waits for another time, and the server still starts."""
    with suppress(*DATABASE_ERRORS):
        with database.read() as connection:
            expired = classrooms.expired_classroom_ids(connection)
        for classroom_id in expired:
            with database.write(classroom_id) as connection:
                classrooms.delete_classroom(connection, classroom_id)
    erase(database)


def start(connection: Connection, classroom: Classroom, runner: Runner, kind: type[AnyGame], typed: Form) -> None:
    """Launches the activity of that game which the form describes. Raises InputError."""
    setup = Setup.read(kind, typed)
    launch(connection, classroom, runner, setup, runner.read_options(setup, typed), typed)


def launch(
    connection: Connection,
    classroom: Classroom,
    runner: Runner,
    setup: Setup | None,
    options: Mapping[str, Any],
    typed: Form,
) -> None:
    """Ends the present activity, and opens another. One with no `setup` belongs to no game.

    `after` is the number of the activity that the form expects to follow, so that a double click starts only one.
    """
    present = activities.find_activity(connection, classroom.activity_id)
    if (
        present
        and present.phase != Phase.ENDED
        and typed.get("after") != str(present.number)
        and (present.type, present.options) == (runner.activity_type, options)
        and (present.setup if present.has_game else None) == setup
    ):
        return
    _refuse_if_ended(classroom)
    if len(activities.activities_of(connection, classroom.id)) >= MOST_ACTIVITIES:
        title = say_count(
            "A class can have up to {count} activity", "A class can have up to {count} activities", MOST_ACTIVITIES
        )
        raise RefusalError(409, title, say("Open a new class to go on."))
    open_activity(connection, classroom, runner, setup, options, _present_students(connection, classroom.id))
    classrooms.change_classroom(connection, classroom, **read_fields([PLAN_STEP], typed))


def open_activity(
    connection: Connection,
    classroom: Classroom,
    runner: Runner,
    setup: Setup | None,
    options: Mapping[str, Any],
    students: Sequence[Student],
) -> None:
    """It takes the place of the present one, which ends."""
    end_activity(connection, classroom)
    activity = Activity(
        id=new_id(),
        classroom_id=classroom.id,
        number=len(activities.activities_of(connection, classroom.id)) + 1,
        type=runner.activity_type,
        setup_key=setup.key if setup else "",
        options_json=json.dumps(options),
        opened_at=time.time(),
        enrolled_json=json.dumps([student.number for student in students]),
    )
    activities.insert_activity(connection, activity)
    runner.begin(connection, activity, students)
    classrooms.change_classroom(connection, classroom, activity_id=activity.id)


def end_activity(connection: Connection, classroom: Classroom) -> None:
    if activity := activities.find_activity(connection, classroom.activity_id):
        carry_out(connection, activity, Command.END)


def carry_out(connection: Connection, activity: Activity, command: Command) -> Activity:
    runner = RUNNERS[activity.type]
    phase = PHASE_AFTER[command]
    changes: dict[str, Any] = {"phase": phase, "ballot": runner.ballot_after(connection, activity, command)}
    if phase == Phase.OPEN:
        changes["opened_at"] = time.time()
    if phase == Phase.REVEALED:
        changes["answered"] = True
    if activity.in_play:
        present = {student.number for student in _present_students(connection, activity.classroom_id)}
        changes["enrolled_json"] = json.dumps(sorted(present.union(activity.enrolled or ())))
    changed = activities.change_activity(connection, activity, **changes)
    runner.phase_changed(connection, changed)
    return changed


def run_command(key: str, name: str, mark: str) -> None:
    """`mark` says which activity is meant. A past one takes the place of the one on show, which ends.

    A command for a phase that has passed is ignored.
    """
    with controlling(key) as (connection, classroom):
        activity = next(
            (held for held in activities.activities_of(connection, classroom.id) if held.mark == mark), None
        )
        if activity is None:
            return
        runner = RUNNERS[activity.type]
        command = next((offered for offered in runner.commands(activity) if offered == name), None)
        if command is None:
            return
        _refuse_if_ended(classroom)
        if activity.id != classroom.activity_id:
            end_activity(connection, classroom)
        # Phones hear of pending results once they are ready, as a hall that asked twice would wait twice as long.
        pending = runner.is_pending(connection, carry_out(connection, activity, command))
        classrooms.change_classroom(connection, classroom, quietly=pending, activity_id=activity.id)


def _present_students(connection: Connection, classroom_id: str) -> list[Student]:
    return [student for student in students_of(connection, classroom_id) if student.taking_part]


def _refuse_if_ended(classroom: Classroom) -> None:
    if classroom.ended:
        raise RefusalError(
            409, say("This class has ended"), say("Reopen it from its control page, or open a new class.")
        )
