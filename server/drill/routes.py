"""The drill page. Each step happens once, however often its form is sent."""

from random import Random

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.coaching.record import Decision
from engine.core.fields import Field, FieldKind, InputError, read_fields
from engine.core.messages import listed, say
from engine.core.rules import Action
from engine.teaching.diagnosis import EVIDENCE
from engine.teaching.drill import Question, can_drill
from engine.teaching.drill_run import Form, Run
from engine.teaching.protocol import Teaching
from server.drill.runs import note_name, read_run, write_run
from server.drill.screen import drill_screen
from server.drill.words import FORM_LABELS
from server.play.steps import STALE
from server.storage.database import database
from server.storage.decisions import Origin, recent_decisions, record_decision
from server.web.links import setup_url
from server.web.pages import from_htmx, page_or_fragment, requested_setup
from server.web.security import changing_record, keyed_hash, player_id

blueprint = Blueprint("drill", __name__)

FORM = Field("drill", say("The kind of drill"), kind=FieldKind.CHOICE, choices=tuple(Form))


@blueprint.get("/drill/<game:kind>")
def drill(kind: type[AnyGame]) -> ResponseReturnValue:
    blank = _requested_run(kind)
    with database().read() as connection:
        run = read_run(connection, player_id(), blank)
        past = _past(connection, blank)
    return _render(run, past)


@blueprint.post("/drill/<game:kind>")
def step(kind: type[AnyGame]) -> ResponseReturnValue:
    blank = _requested_run(kind)
    drillable = can_drill(blank.setup)  # Before the lock, as it may have to wait for a solver.
    with changing_record() as connection:
        run = read_run(connection, player_id(), blank)
        past = _past(connection, blank)
        stale = request.form.get("turn") != str(run.step) or not drillable
        if not stale:
            run = _advance(connection, run, past)
            past = _past(connection, run)
    if stale or from_htmx():
        return _render(run, past, STALE if stale else "", fresh=not stale)
    return redirect(_url(run), 303)


def _advance(connection: Connection, run: Run, past: list[Decision]) -> Run:
    random = Random(keyed_hash(f"{player_id()} {note_name(run)} {run.step}"))
    if run.question is None:
        run = run.resume(past, random, _focus(run))
    else:
        action = _read_action(run.question)
        run = run.answer(action, past, random, _focus(run))
        origin = Origin(player_id(), player_id(), "test" if run.form == Form.TEST else "drill")
        for answer in run.shown:
            record_decision(connection, origin, answer.question.setup, answer.verdict)
    write_run(connection, player_id(), run)
    return run


def _read_action(question: Question) -> Action:
    action = request.form.get("action", "")
    if action not in question.choices:
        names = [question.setup.game.name_actions([choice]) for choice in question.choices]
        raise InputError("action", say("Here you can {actions}.", actions=listed(names, "or")))
    return action


def _requested_run(kind: type[AnyGame]) -> Run:
    form = read_fields([FORM], request.args).get(FORM.name, Form.PRACTICE)
    return Run(Form(form), requested_setup(kind))


def _focus(run: Run) -> str:
    """A habit that the game does not know, as in an old link, leaves an ordinary drill."""
    focus = request.args.get("focus", "")
    return focus if run.form == Form.PRACTICE and focus in run.setup.game_as(Teaching).tutor().habit_keys else ""


def _past(connection: Connection, run: Run) -> list[Decision]:
    return recent_decisions(connection, player_id(), run.setup.game.key, EVIDENCE)


def _kept(run: Run) -> dict[str, str]:
    """The query that a change of rules keeps: all but the setup."""
    parameters = {FORM.name: "" if run.form == Form.PRACTICE else run.form, "focus": _focus(run)}
    return {name: text for name, text in parameters.items() if text}


def _url(run: Run) -> str:
    return setup_url("drill.drill", run.setup, **_kept(run))


def _render(run: Run, past: list[Decision], note: str = "", fresh: bool = False) -> ResponseReturnValue:
    return page_or_fragment(
        "drill/page.html",
        "drill/table.html",
        run=run,
        setup=run.setup,
        url=_url(run),
        kept=_kept(run),
        screen=drill_screen(run, past, focused=bool(_focus(run))),
        form_labels=FORM_LABELS,
        note=note,
        fresh=fresh,
    )
