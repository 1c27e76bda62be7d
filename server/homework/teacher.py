"""The teacher's Homework tab: the list of tasks, and setting, editing and deleting one."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.core.fields import InputError
from engine.core.messages import say, say_count
from engine.teaching.homework import TaskKind
from engine.teaching.run_course import Tier
from server.classroom.control import controlled_classroom, controlling
from server.homework.contents import read_content
from server.homework.form import ANSWERS, MARKING, TaskForm, form_of, new_form, with_terms
from server.homework.make_up import make_up_for, who_missed
from server.storage import homework
from server.storage.activities import find_activity
from server.storage.classrooms import Classroom, change_classroom
from server.storage.database import database
from server.storage.erasing import erase
from server.storage.homework import Task
from server.storage.students import students_of
from server.web.errors import RefusalError
from server.web.links import on_local_network, public_roots
from server.web.notices import announce
from server.web.pages import nearest_setup
from server.web.security import keyed_hash
from server.web.times import is_zone, told_time
from server.web.writes import needs_no_space

blueprint = Blueprint("homework", __name__, url_prefix="/teach/<token:key>/homework")
MOST_TASKS = 200
BEGUN = say("A student has begun this, so what it asks can no longer change.")


class TaskLine(NamedTuple):
    task: Task
    finished: int
    students: int

    @property
    def when(self) -> str:
        task = self.task
        if not task.opens_at:
            return say("Not scheduled, so students cannot see it")
        if not task.is_open(time.time()):
            return say("Opens {time}", time=told_time(task.opens_at, task.zone))
        return say("Due {time}", time=told_time(task.due_at, task.zone))


@blueprint.get("")
def page(key: str) -> str:
    with database().read() as connection:
        classroom = controlled_classroom(connection, key)
        tallies = homework.task_tallies(connection, classroom.id)
        size = sum(not student.removed for student in students_of(connection, classroom.id))
        lines = []
        for task in reversed(homework.tasks_of(connection, classroom.id)):
            assigned, finished = tallies.get(task.id, (0, 0))
            lines.append(TaskLine(task, finished, assigned if task.makes_up else size))
    return render_template("homework/tab.html", classroom=classroom, lines=lines, kinds=TaskKind, remote=_remote())


@blueprint.route("/new", methods=["GET", "POST"])
def new(key: str) -> ResponseReturnValue:
    with database().read() as connection:
        classroom = controlled_classroom(connection, key)
        tasks = homework.tasks_of(connection, classroom.id)
    form = new_form(request.args, _last_zone(tasks))
    return _fill_in(classroom, replace(form, typed={**form.typed, "once": homework.new_task_id()}))


@blueprint.route("/<token:task_id>/edit", methods=["GET", "POST"])
def edit(key: str, task_id: str) -> ResponseReturnValue:
    with database().read() as connection:
        classroom = controlled_classroom(connection, key)
        task = _task(connection, classroom, task_id)
        fixed = bool(task.makes_up) or homework.is_begun(connection, task.id)
    return _fill_in(classroom, form_of(task, fixed))


@blueprint.route("/<token:task_id>/delete", methods=["GET", "POST"])
@needs_no_space
def delete(key: str, task_id: str) -> ResponseReturnValue:
    if request.method != "POST":
        with database().read() as connection:
            classroom = controlled_classroom(connection, key)
            return render_template(
                "homework/delete.html", classroom=classroom, task=_task(connection, classroom, task_id)
            )
    with controlling(key) as (connection, classroom):
        if task := homework.find_task(connection, classroom.id, task_id):
            homework.delete_task(connection, task)
            change_classroom(connection, classroom)
    erase(database())
    return _to_tab(key, say("The homework is deleted."))


@blueprint.post("/make-up/<token:activity_id>")
def make_up(key: str, activity_id: str) -> ResponseReturnValue:
    """A second click adds only those who have come to the class since the first."""
    with controlling(key) as (connection, classroom):
        activity = find_activity(connection, activity_id)
        if activity is None or activity.classroom_id != classroom.id:
            abort(404)
        if activity.in_play:
            raise RefusalError(409, say("Not just yet"), say("End the activity first."))
        missed = who_missed(connection, activity)
        if not missed:
            return _to_tab(key, say("Nobody missed that activity."))
        tasks = homework.tasks_of(connection, classroom.id)
        zone = request.form["zone"] if is_zone(request.form.get("zone", "")) else _last_zone(tasks) or "UTC"
        task = next((task for task in tasks if task.makes_up == activity.id), None)
        task = task or _insert(connection, make_up_for(activity, zone))
        assigned = homework.work_on_task(connection, task.id)
        if others := [student for student in missed if student not in assigned]:
            homework.assign(connection, task.id, others)
        change_classroom(connection, classroom)
    return _to_tab(
        key, say_count("{count} student can now make it up.", "{count} students can now make it up.", len(missed))
    )


def _fill_in(classroom: Classroom, form: TaskForm) -> ResponseReturnValue:
    if request.method == "POST":
        form = replace(form, typed=request.form)
        if "add" in request.form or "remove" in request.form:
            form = form.rearranged()
        else:
            try:
                _save(classroom, form)
                return _to_tab(classroom.key, say("The homework is saved."))
            except InputError as error:
                form = replace(form, error=error, setup=nearest_setup(type(form.setup.game), request.form))
    context = {"answers": ANSWERS, "marking": MARKING, "tiers": Tier, "begun": BEGUN, "remote": _remote()}
    return render_template("homework/form.html", classroom=classroom, form=form, **context), 422 if form.error else 200


def _save(classroom: Classroom, form: TaskForm) -> None:
    """Raises InputError."""
    task = form.task or Task(_id_for(classroom, form.typed), classroom.id, 0, form.kind, "", "", "", 0, 0)
    if not (form.fixed and "fixed" in form.typed):
        content = read_content(form.kind, form.setup, form.typed, seed=keyed_hash(f"task {task.id}"))
        # A copied class has a new id and so a new seed, but a test that is left alone must keep its questions.
        same_test = form.kind is TaskKind.TEST and (content.setup, content.length) == (task.setup, task.length)
        task = task if same_test else replace(task, **content._asdict())
    task = with_terms(task, form.typed)
    with controlling(classroom.key) as (connection, classroom):
        if form.task:
            before = _task(connection, classroom, task.id)
            changed = (before.setup, before.content, before.length) != (task.setup, task.content, task.length)
            if changed and homework.is_begun(connection, task.id):
                raise InputError("title", BEGUN)
            homework.save_task(connection, task)
        elif not homework.find_task(connection, classroom.id, task.id):
            _insert(connection, task)
        change_classroom(connection, classroom)


def _id_for(classroom: Classroom, typed: Mapping[str, str]) -> str:
    """The same for a form that is sent twice, which so sets one task."""
    return keyed_hash(f"task {classroom.id} {sorted(typed.items())!r}")[:16]


def _insert(connection: Connection, task: Task) -> Task:
    if len(homework.tasks_of(connection, task.room_id)) >= MOST_TASKS:
        raise RefusalError(409, say("This class has too much homework"), say("Delete some that you no longer need."))
    return homework.insert_task(connection, task)


def _task(connection: Connection, classroom: Classroom, task_id: str) -> Task:
    return homework.find_task(connection, classroom.id, task_id) or abort(404)


def _last_zone(tasks: list[Task]) -> str:
    return tasks[-1].zone if tasks else ""


def _remote() -> bool:
    """Whether students can reach this server from home."""
    return not all(map(on_local_network, public_roots()))


def _to_tab(key: str, news: str) -> ResponseReturnValue:
    announce(news)
    return redirect(url_for("homework.page", key=key), 303)
