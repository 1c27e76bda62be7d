"""What the teacher does to a class. Each function runs in a transaction that holds the class's lock."""

import json
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.core.fields import Field, read_fields
from engine.core.setup import Setup
from server.classroom.activities import RUNNERS
from server.classroom.activities.runner import Command, Form, Runner
from server.classroom.codes import CLASS_CODE, new_code
from server.storage import activities, classrooms
from server.storage.activities import Activity, Phase
from server.storage.classrooms import Classroom
from server.storage.database import Database, database, lock
from server.web.errors import DATABASE_ERRORS, RefusalError
from server.web.limits import REVEALS, heavy_work
from server.web.security import new_id

MOST_ACTIVITIES = 200
PLAN_STEP = Field("plan_step", "The step of the plan", 0, 100)
END, PAUSE = Command("End", Phase.ENDED), Command("Pause", Phase.PAUSED)


def controlled_classroom(connection: Connection, key: str) -> Classroom:
    classroom = classrooms.find_classroom(connection, "key", key)
    if classroom is None:
        raise RefusalError(
            404, "No class has this link", "Check that you copied all of it. The class may also have been deleted."
        )
    return classroom


@contextmanager
def controlling(key: str) -> Iterator[tuple[Connection, Classroom]]:
    """Students' moves share the lock that this takes, so none of them straddles a change."""
    with database().write() as connection:
        lock(connection, controlled_classroom(connection, key).id)
        yield connection, controlled_classroom(connection, key)


def open_classroom(connection: Connection, device: str) -> Classroom:
    while classrooms.find_classroom(connection, "code", code := new_code(CLASS_CODE)):
        continue
    now = time.time()
    classroom = Classroom(new_id(), code, secrets.token_urlsafe(24), device, now, now)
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


def start(connection: Connection, classroom: Classroom, runner: Runner, game: type[AnyGame], typed: Form) -> None:
    """Ends the present activity, and opens another. Raises InputError.

    `after` is the number of the activity that the form expects to follow, so that a double click starts only one.
    """
    setup = Setup.read(game, typed)
    options = runner.read_options(setup, typed)
    present = activities.find_activity(connection, classroom.activity_id)
    if (
        present
        and present.phase != Phase.ENDED
        and typed.get("after") != str(present.number)
        and (present.type, present.setup, present.options) == (runner.key, setup, options)
    ):
        return
    _refuse_if_ended(classroom)
    number = len(activities.activities_of(connection, classroom.id))
    if number >= MOST_ACTIVITIES:
        raise RefusalError(409, f"A class can have up to {MOST_ACTIVITIES} activities", "Open a new class to go on.")
    end_activity(connection, classroom)
    activity = Activity(new_id(), classroom.id, number + 1, runner.key, setup.key, json.dumps(options), time.time())
    activities.insert_activity(connection, activity)
    runner.begin(
        connection,
        activity,
        [student for student in classrooms.students_of(connection, classroom.id) if not student.removed],
    )
    classrooms.change_classroom(connection, classroom, activity_id=activity.id, **read_fields([PLAN_STEP], typed))


def end_activity(connection: Connection, classroom: Classroom) -> None:
    if activity := activities.find_activity(connection, classroom.activity_id):
        carry_out(connection, activity, END)


def carry_out(connection: Connection, activity: Activity, command: Command, **changes: Any) -> Activity:
    changes |= {"phase": command.phase, "ballot": activity.ballot + command.next_ballot}
    if command.phase == Phase.OPEN:
        changes["opened_at"] = time.time()
    if command.phase == Phase.REVEALED:
        changes["answered"] = True
    changed = activities.change_activity(connection, activity, **changes)
    RUNNERS[activity.type].entered(connection, changed)
    return changed


def run_command(key: str, name: str, mark: str) -> None:
    """`mark` says which activity is meant. A past one takes the place of the one on show, which ends.

    A command for a phase that has passed is ignored. A slow reveal pauses first, and works outside the lock.
    """
    with controlling(key) as (connection, classroom):
        activity = next(
            (held for held in activities.activities_of(connection, classroom.id) if held.mark == mark), None
        )
        if activity is None:
            return
        runner = RUNNERS[activity.type]
        command = runner.commands(activity).get(name)
        if command is None:
            return
        _refuse_if_ended(classroom)
        if activity.id != classroom.activity_id:
            end_activity(connection, classroom)
        classrooms.change_classroom(connection, classroom, activity_id=activity.id)
        slow = runner.slow_reveal and command.phase == Phase.REVEALED
        activity = carry_out(connection, activity, PAUSE if slow else command)
    if slow:
        with heavy_work(REVEALS), database().read() as connection:
            outcome = json.dumps(runner.outcome(connection, activity))
        with controlling(key) as (connection, classroom):
            if activities.find_activity(connection, classroom.activity_id) == activity:
                carry_out(connection, activity, command, outcome=outcome)


def _refuse_if_ended(classroom: Classroom) -> None:
    if classroom.ended:
        raise RefusalError(409, "This class has ended", "Reopen it from its control page, or open a new class.")
