"""The question that a newcomer is asked between rounds, and the answer beside their guess and their play."""

from dataclasses import dataclass

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.core.fields import LONGEST_NUMBER, InputError
from engine.core.setup import Setup
from engine.teaching.diagnosis import EVIDENCE
from engine.teaching.discovery import Discovery, Reveal
from server.play.entry import Entry
from server.play.learner import discovery_of, guess_note, still_to_discover
from server.storage.database import database
from server.storage.decisions import recent_decisions
from server.storage.notes import read_note, write_note
from server.web.links import setup_url
from server.web.pages import from_htmx, page_or_fragment, requested_setup
from server.web.security import changing_record, player_id

blueprint = Blueprint("discovery", __name__)


@dataclass(frozen=True)
class Answer:
    """`setting` is a phrase for the rules to which it belongs."""

    reveal: Reveal
    setting: str
    lesson_step: str


@blueprint.get("/play/<game:kind>/answer")
def answer(kind: type[AnyGame]) -> ResponseReturnValue:
    """The question for a newcomer, and the answer for anyone else."""
    discovery = discovery_of(kind) or abort(404)
    setup = requested_setup(kind)
    with database().read() as connection:
        newcomer = still_to_discover(connection, player_id(), kind)
        found = None if newcomer else _answer(connection, kind, discovery, setup)
    return _render(discovery, setup, found, Entry())


@blueprint.post("/play/<game:kind>/answer")
def guess(kind: type[AnyGame]) -> ResponseReturnValue:
    """Takes a guess, or a wish to be told. Only the first counts, as any later one is made knowing the answer."""
    discovery = discovery_of(kind) or abort(404)
    setup = requested_setup(kind)
    typed = request.form.get("guess", "")
    with changing_record() as connection:
        if read_note(connection, player_id(), guess_note(kind)) is None:
            try:
                value = None if "tell" in request.form else discovery.question(setup).field.read(typed)
            except InputError as error:
                return _render(discovery, setup, None, Entry(typed[:LONGEST_NUMBER], error.message))
            write_note(connection, player_id(), guess_note(kind), {"setup": setup.key, "guess": value})
    return answer(kind) if from_htmx() else redirect(setup_url("discovery.answer", setup), 303)


def _answer(connection: Connection, kind: type[AnyGame], discovery: Discovery, setup: Setup) -> Answer:
    """A guess is shown only under the rules for which it was made. Seats are pooled, as the answer is the same."""
    table = setup.for_seat(0)
    note = read_note(connection, player_id(), guess_note(kind))
    guessed = note["guess"] if note and Setup.from_key(note["setup"]).for_seat(0) == table else None
    recent = recent_decisions(connection, player_id(), kind.key, EVIDENCE)
    here = [decision for decision in recent if decision.setup.for_seat(0) == table]
    return Answer(discovery.reveal(setup, guessed, here), kind.tutor().setting(table), discovery.lesson_step)


def _render(discovery: Discovery, setup: Setup, found: Answer | None, entry: Entry) -> ResponseReturnValue:
    context = {"setup": setup, "question": discovery.question(setup), "found": found, "entry": entry}
    return page_or_fragment("play/answer_page.html", "play/answer.html", bool(entry.error), **context)
