"""The drill page. Each step happens once, however often its form is sent."""

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.core.fields import Field, FieldKind, read_fields
from engine.core.messages import say
from engine.teaching.attempt import offered_action
from engine.teaching.drill import can_drill
from engine.teaching.drill_state import Drill, Form
from engine.teaching.protocol import Teaching
from server.drill.records import write_drill
from server.drill.screen import drill_screen
from server.drill.visit import Visit
from server.drill.words import FORM_LABELS
from server.play.coaching import CHOICES, choose_coaching
from server.play.steps import STALE
from server.storage.database import database
from server.storage.decisions import Origin, record_decision
from server.web.links import setup_url
from server.web.pages import from_htmx, page_or_fragment, requested_setup
from server.web.security import changing_record, player_id

blueprint = Blueprint("drill", __name__)

FORM = Field("drill", say("The kind of drill"), kind=FieldKind.CHOICE, choices=tuple(Form))


@blueprint.get("/drill/<game:kind>", endpoint="drill")
def page(kind: type[AnyGame]) -> ResponseReturnValue:
    blank = _requested_drill(kind)
    with database().read() as connection:
        visit = _visit(connection, blank)
    just_moved = request.args.get("step") == str(visit.drill.step)
    return _render(visit if just_moved else visit.opened())


@blueprint.post("/drill/<game:kind>")
def step(kind: type[AnyGame]) -> ResponseReturnValue:
    blank = _requested_drill(kind)
    drillable = can_drill(blank.setup)  # Before the lock, as it may have to wait for a solver.
    with changing_record() as connection:
        visit = _visit(connection, blank)
        seen = _as_seen(visit) if drillable else None
        if seen:
            write_drill(connection, player_id(), _advance(connection, seen))
            visit = _visit(connection, blank)
    if not seen:
        return _render(visit, STALE)
    if from_htmx():
        return _render(visit, fresh=not request.form.get("ask"))
    return redirect(_url(visit.drill, step=str(visit.drill.step) if visit.focus else None), 303)


@blueprint.post("/drill/<game:kind>/coach")
def coach_setting(kind: type[AnyGame]) -> ResponseReturnValue:
    blank = _requested_drill(kind)
    with changing_record() as connection:
        choose_coaching(connection, player_id(), request.form.get("coach", ""))
        visit = _visit(connection, blank)
    return redirect(_url(blank, step=str(visit.drill.step) if visit.focus and visit.drill.answers else None), 303)


def _visit(connection: Connection, blank: Drill) -> Visit:
    return Visit.read(connection, player_id(), blank, _focus(blank))


def _as_seen(visit: Visit) -> Visit | None:
    """The drill as the page that sent this form showed it, or None if it has moved on since."""
    turn = request.form.get("turn")
    if turn in (visit.turn, str(visit.drill.step)):
        return visit
    opened = visit.opened()
    return opened if turn == opened.turn else None


def _advance(connection: Connection, visit: Visit) -> Drill:
    if request.form.get("ask"):
        return visit.drill.revealed()
    if visit.drill.question is None:
        return visit.resumed()
    drill, answers = visit.answered(offered_action(visit.drill.question, request.form.get("action", "")))
    origin = Origin(player_id(), player_id(), "test" if drill.form == Form.TEST else "drill")
    for answer in answers:
        record_decision(connection, origin, answer.question.setup, answer.verdict)
    return drill


def _requested_drill(kind: type[AnyGame]) -> Drill:
    form = read_fields([FORM], request.args).get(FORM.name, Form.PRACTICE)
    return Drill(Form(form), requested_setup(kind))


def _focus(drill: Drill) -> str:
    """A habit that the game does not know, as in an old link, leaves an ordinary drill."""
    focus = request.args.get("focus", "")
    return focus if drill.form == Form.PRACTICE and focus in drill.setup.game_as(Teaching).tutor().habit_keys else ""


def _kept(drill: Drill) -> dict[str, str]:
    """The query that a change of rules keeps: all but the setup."""
    parameters = {FORM.name: "" if drill.form == Form.PRACTICE else drill.form, "focus": _focus(drill)}
    return {name: text for name, text in parameters.items() if text}


def _url(drill: Drill, step: str | None = None) -> str:
    """With `step`, a habit's drill shows the verdict of that step instead of opening afresh."""
    return setup_url("drill.drill", drill.setup, step=step, **_kept(drill))


def _render(visit: Visit, note: str = "", fresh: bool = False) -> ResponseReturnValue:
    drill = visit.drill
    return page_or_fragment(
        "drill/page.html",
        "drill/table.html",
        drill=drill,
        setup=drill.setup,
        url=_url(drill),
        kept=_kept(drill),
        screen=drill_screen(visit),
        form_labels=FORM_LABELS,
        coach_choices=CHOICES,
        note=note,
        fresh=fresh,
    )
