"""The lessons: one step to a page. Reading writes nothing, and answering moves the player's place."""

from dataclasses import replace
from functools import partial

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.assembly import AnyGame
from engine.core.messages import say
from engine.core.setup import Setup
from engine.teaching.lesson import Number, Step
from server.learn.page import Attempt, StepPage, puzzle_of
from server.learn.place import Place, read_place, write_place
from server.storage.database import database
from server.web.errors import RefusalError
from server.web.pages import page_or_fragment
from server.web.security import changing_record, player_id

blueprint = Blueprint("learn", __name__)


@blueprint.get("/learn/<game:kind>")
def lesson(kind: type[AnyGame]) -> ResponseReturnValue:
    """Opens the lesson where this player left it."""
    if not kind.lesson:
        return render_template("learn/none.html", setup=_standard(kind))
    return redirect(url_for("learn.step", kind=kind, step=_place(kind).at or kind.lesson[0].slug))


@blueprint.get("/learn/<game:kind>/<step>")
def step(kind: type[AnyGame], step: str) -> ResponseReturnValue:
    """One step, with its question still open."""
    return _render(kind, _find(kind, step), _place(kind), Attempt())


@blueprint.post("/learn/<game:kind>/<step>")
def answer(kind: type[AnyGame], step: str) -> ResponseReturnValue:
    """Replies to an answer, or shows the right one, and moves the player's place."""
    current = _find(kind, step)
    question = puzzle_of(kind, current).question
    attempt = Attempt.read(question, request.form)
    if attempt.error:
        return _render(kind, current, _place(kind), attempt)
    with changing_record() as connection:
        place = read_place(connection, player_id(), kind).after(kind.lesson, current, attempt.settled)
        if isinstance(question, Number) and question.opinion and not attempt.shown:
            place = replace(place, guess=question.read(attempt.text))
        write_place(connection, player_id(), kind, place)
    return _render(kind, current, place, attempt)


def _find(kind: type[AnyGame], slug: str) -> Step:
    for found in kind.lesson:
        if found.slug == slug:
            return found
    raise RefusalError(
        404, say("The lesson has no such step"), say("Check the address, or open the game and choose Learn.")
    )


def _standard(kind: type[AnyGame]) -> Setup:
    return Setup(kind.from_rules({}))


def _url(kind: type[AnyGame], step: Step) -> str:
    return url_for("learn.step", kind=kind, step=step.slug)


def _place(kind: type[AnyGame]) -> Place:
    with database().read() as connection:
        return read_place(connection, player_id(), kind)


def _render(kind: type[AnyGame], step: Step, place: Place, attempt: Attempt) -> ResponseReturnValue:
    page = StepPage(kind.lesson, step, puzzle_of(kind, step), place, attempt, partial(_url, kind))
    return page_or_fragment("learn/page.html", "learn/work.html", bool(attempt.error), setup=_standard(kind), page=page)
