"""The lessons: one step to a page. Reading writes nothing, and answering moves the player's place."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.assembly import AnyGame
from engine.core.fields import InputError
from engine.core.setup import Setup
from engine.teaching.lesson import Puzzle, Reply, Stage, Step
from server.learn.place import Place, read_place, write_place
from server.storage.database import database
from server.web.cast import cast_of
from server.web.errors import RefusalError
from server.web.pages import page_or_fragment
from server.web.security import changing_record, player_id

blueprint = Blueprint("learn", __name__)


@dataclass(frozen=True)
class Attempt:
    """What the learner sent, and what came of it. `shown` means that they asked for the answer."""

    text: str = ""
    reply: Reply | None = None
    error: str = ""
    shown: bool = False

    @property
    def settled(self) -> bool:
        return bool(self.reply and self.reply.right)


@blueprint.get("/learn/<game:kind>")
def lesson(kind: type[AnyGame]) -> ResponseReturnValue:
    if not kind.lesson:
        return render_template("learn/none.html", setup=_standard(kind))
    return redirect(url_for("learn.step", kind=kind, step=_place(kind).at or kind.lesson[0].slug))


@blueprint.get("/learn/<game:kind>/<step>")
def step(kind: type[AnyGame], step: str) -> ResponseReturnValue:
    return _render(kind, _find(kind, step), _place(kind), Attempt())


@blueprint.post("/learn/<game:kind>/<step>")
def answer(kind: type[AnyGame], step: str) -> ResponseReturnValue:
    current = _find(kind, step)
    question, shown = _puzzle(kind, current).question, "show" in request.form
    text = question.answer if shown else request.form.get("answer", "")
    try:
        attempt = Attempt(text, question.reply(text), shown=shown)
    except InputError as error:
        return _render(kind, current, _place(kind), Attempt(text, error=error.message))
    with changing_record() as connection:
        place = read_place(connection, player_id(), kind).after(kind.lesson, current, attempt.settled)
        write_place(connection, player_id(), kind, place)
    return _render(kind, current, place, attempt)


def _find(kind: type[AnyGame], slug: str) -> Step:
    for found in kind.lesson:
        if found.slug == slug:
            return found
    raise RefusalError(404, "The lesson has no such step", "Check the address, or open the game and choose Learn.")


def _standard(kind: type[AnyGame]) -> Setup:
    return Setup(kind.from_rules({}))


@cache
def _puzzle(kind: type[AnyGame], step: Step) -> Puzzle:
    return step.pose(_standard(kind).game)


def _place(kind: type[AnyGame]) -> Place:
    with database().read() as connection:
        return read_place(connection, player_id(), kind)


def _staging(stage: Stage) -> dict[str, Any]:
    """The arguments of a game's stage macro."""
    view = stage.game.view_at(stage.position, 0) if stage.position else None
    return {"game": stage.game, "view": view, "cast": cast_of(Setup(stage.game, stage.opponents))}


def _render(kind: type[AnyGame], step: Step, place: Place, attempt: Attempt) -> ResponseReturnValue:
    puzzle = _puzzle(kind, step)
    return page_or_fragment(
        "learn/page.html",
        "learn/work.html",
        bool(attempt.error),
        setup=_standard(kind),
        step=step,
        number=kind.lesson.index(step) + 1,
        puzzle=puzzle,
        staging=puzzle.stage and _staging(puzzle.stage),
        place=place,
        attempt=attempt,
    )
