"""A player's mistakes and rounds in one game, and a second try that is never scored."""

from functools import partial
from math import ceil

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from engine.assembly import AnyGame
from engine.coaching import coach
from engine.core.fields import Field, FieldKind, read_fields
from engine.core.messages import say
from engine.core.setup import Setup
from server.marks.elsewhere import revealed_class_work
from server.play.entry import Entry
from server.play.learner import still_to_discover
from server.review.summaries import RoundSummary, Tally
from server.storage import history
from server.storage.database import database
from server.storage.decisions import score_of
from server.web.cast import cast_of
from server.web.commentary import Commentary
from server.web.pages import from_htmx
from server.web.security import device_id, player_id

blueprint = Blueprint("review", __name__)
_GRADE = Field("grade", say("The grade"), kind=FieldKind.CHOICE, choices=coach.COSTLY)
_PAGE = Field("page", say("The page"), 1, 1_000_000)


@blueprint.get("/review/<game:kind>")
def mistakes(kind: type[AnyGame]) -> str:
    asked = read_fields([_GRADE], request.args)
    grades = [asked["grade"]] if "grade" in asked else coach.COSTLY
    with database().read() as connection:
        counts = history.grade_counts(connection, player_id(), kind.key)
        scored = score_of(connection, player_id(), kind.key).decisions
        page, pages = _paging(sum(counts.get(grade, 0) for grade in grades))
        listed = history.mistakes(connection, player_id(), kind.key, grades, page)
        class_work = revealed_class_work(connection, device_id())
    return render_template(
        "review/mistakes.html",
        setup=Setup(kind.from_rules({})),
        tally=Tally(counts, scored),
        chosen=asked.get("grade"),
        mistakes=listed,
        class_work=class_work,
        page=page,
        pages=pages,
    )


@blueprint.get("/review/<game:kind>/rounds")
def rounds(kind: type[AnyGame]) -> str:
    with database().read() as connection:
        page, pages = _paging(history.round_count(connection, player_id(), kind.key))
        listed = history.past_rounds(connection, player_id(), kind.key, history.PAGE, (page - 1) * history.PAGE)
        class_work = revealed_class_work(connection, device_id())
    summaries = [RoundSummary.of(past) for past in listed]
    return render_template(
        "review/rounds.html",
        setup=Setup(kind.from_rules({})),
        rounds=summaries,
        class_work=class_work,
        page=page,
        pages=pages,
    )


def _paging(entries: int) -> tuple[int, int]:
    """The page to show, and how many there are. Past the end, it is the last."""
    pages = max(1, ceil(entries / history.PAGE))
    return min(read_fields([_PAGE], request.args).get("page", 1), pages), pages


@blueprint.get("/review/<game:kind>/again/<number:decision_id>")
def again(kind: type[AnyGame], decision_id: int) -> ResponseReturnValue:
    with database().read() as connection:
        mistake = history.mistake(connection, player_id(), kind.key, decision_id) or abort(404)
        following = history.next_mistake_id(connection, player_id(), mistake)
        withheld = still_to_discover(connection, player_id(), kind)
    setup = mistake.decision.setup
    view = setup.game.view_at(mistake.decision.position, setup.seat)
    entry = Entry()
    commentary = None
    if "action" in request.args:
        entry = Entry.read(request.args, partial(setup.game.read_action, view))
        if not entry.error and "draft" not in request.args:
            commentary = Commentary(setup, coach.judge(setup, view, entry.text), withheld=withheld)
    scene = {"setup": setup, "view": view, "cast": cast_of(setup), "entry": entry, "commentary": commentary}
    page = render_template("review/again.html", mistake=mistake, following=following, **scene)
    return page, 422 if entry.error and not from_htmx() else 200
