"""From a posted form to an attempt's next step. Each happens once, however often its form is sent."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection

from engine.core.fields import InputError
from engine.teaching.attempt import Played
from server.play.entry import Entry
from server.play.request import Intent, StepRequest
from server.play.steps import STALE
from server.storage.attempts import StoredAttempt, save_attempt


@dataclass(frozen=True)
class Reply:
    """An attempt, and what the last request left to show. It is `fresh` if that request moved it on."""

    stored: StoredAttempt
    fresh: bool = False
    note: str = ""
    entry: Entry = field(default_factory=Entry)


def turn_of(stored: StoredAttempt) -> str:
    """Names the step that the player faces. Before the first, there may be nothing stored to name."""
    return f"{stored.token[:6]}.{stored.attempt.step}" if stored.attempt.step else "start"


def take_step(connection: Connection, player_id: str, stored: StoredAttempt, form: Mapping[str, str]) -> Reply:
    """Answers or goes on, whichever is due, and stores it. A stale, refused or previewed move changes nothing."""
    request = StepRequest.read(form)
    attempt = stored.attempt
    if request.turn != turn_of(stored) or attempt.closed:
        return Reply(stored, note=STALE)
    if attempt.to_move and request.intent is Intent.PREVIEW:
        return _unplayed(stored, request.typed)
    try:
        after = attempt.answer(request.typed) if attempt.to_move else attempt.go_on()
    except InputError as error:
        return _unplayed(stored, request.typed, error.message)
    return Reply(save_attempt(connection, player_id, stored, after), fresh=True)


def _unplayed(stored: StoredAttempt, typed: str, complaint: str = "") -> Reply:
    """A deal's own controls show what was typed. A position has only buttons, so its complaint is a note."""
    work = stored.attempt.current
    if isinstance(work, Played):
        return Reply(stored, entry=Entry.checked(typed, partial(work.setup.game.read_action, work.view)))
    return Reply(stored, note=complaint)
