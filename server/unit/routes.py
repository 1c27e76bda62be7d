"""The unit's index and its worksheets. Nothing is stored.

A teacher's address holds a random `seed`. A sheet's address holds only the seed's `code`, which is a hash, so there is
no way from a student's sheet to its key.
"""

import secrets

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.core.deal import fingerprint
from engine.unit import UNIT
from engine.unit.topics import topics
from engine.unit.worksheet import Numbers, Version
from engine.unit.worksheets import WORKSHEETS
from server.classroom.control import controlled_classroom
from server.classroom.names import alphabetical
from server.storage.database import database
from server.storage.homework import Task
from server.unit import homework
from server.web.languages import shown

blueprint = Blueprint("unit", __name__)
CODE_LENGTH = 12


@blueprint.before_request
def refuse_unknown_papers() -> None:
    asked = request.view_args or {}
    if "plan" in asked and asked["plan"] not in UNIT:
        abort(404)
    if "version" in asked and asked["version"] not in tuple(Version):
        abort(404)
    if "code" in asked and len(asked["code"]) != CODE_LENGTH:
        abort(404)


@blueprint.get("/teach/unit")
def index() -> str:
    return render_template(
        "unit/index.html",
        plans={key: plan() for key, plan in UNIT.items()},
        topics=sorted(topics(), key=lambda topic: alphabetical(shown(topic.term))),
    )


@blueprint.get("/teach/unit/<plan>")
def sheet(plan: str) -> ResponseReturnValue:
    """Fresh numbers."""
    return redirect(url_for("unit.papers", plan=plan, seed=secrets.token_urlsafe(12)))


@blueprint.get("/teach/unit/<plan>/<token:seed>")
def papers(plan: str, seed: str) -> str:
    title = UNIT[plan]().title
    return render_template("unit/papers.html", plan=plan, title=title, seed=seed, code=_code(seed), versions=Version)


@blueprint.get("/teach/unit/<plan>/<token:seed>/<version>")
def answer_key(plan: str, seed: str, version: str) -> str:
    return _paper(plan, _code(seed), version, is_key=True)


@blueprint.get("/sheet/<plan>/<token:code>/<version>")
def worksheet(plan: str, code: str, version: str) -> str:
    return _paper(plan, code, version, is_key=False)


@blueprint.get("/sheet/tally")
def tally() -> str:
    return render_template("unit/tally.html")


@blueprint.get("/teach/<token:key>/homework/<token:task_id>/sheet")
def homework_sheet(key: str, task_id: str) -> str:
    with database().read() as connection:
        classroom = controlled_classroom(connection, key)
    task = homework.task_of(classroom.id, task_id)
    return render_template(
        "unit/homework.html",
        classroom=classroom,
        task=task,
        ticket=homework.ticket_for(task),
        sheet=homework.sheet_of(task),
    )


@blueprint.get("/teach/<token:key>/homework/<token:task_id>/sheet/key")
def homework_key(key: str, task_id: str) -> str:
    with database().read() as connection:
        classroom = controlled_classroom(connection, key)
    return _homework_paper(homework.task_of(classroom.id, task_id), is_key=True)


@blueprint.get("/sheet/homework/<ticket>")
def homework_paper(ticket: str) -> str:
    return _homework_paper(homework.task_with(ticket), is_key=False)


def _code(seed: str) -> str:
    return fingerprint(seed)[:CODE_LENGTH]


def _paper(plan: str, code: str, version: str, is_key: bool) -> str:
    return render_template(
        "unit/paper.html",
        title=UNIT[plan]().title,
        sheet=WORKSHEETS[plan](Numbers(code, Version(version))),
        version=version.upper(),
        code=code,
        is_key=is_key,
    )


def _homework_paper(task: Task, is_key: bool) -> str:
    return render_template("unit/paper.html", title=task.name, sheet=homework.sheet_of(task), version="", is_key=is_key)
