"""What the coach remembers of a player in one game. Every move needs it, so it is read in a single query."""

import json
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, select

from engine.core.variant import Variant
from engine.teaching.discovery import PLENTY_OF_CHOICES, Discovery
from engine.teaching.protocol import Teaching
from server.play.coaching import COACH_NOTE, Coaching
from server.storage.decisions import is_old_hand
from server.storage.notes import lesson_note, note_value
from server.storage.prepared import Prepared


@dataclass(frozen=True)
class Learner:
    """`newcomer` says that the game's rule is still theirs to discover.

    `habits` has the keys of those that they were told of at the table, and have not yet given up.
    `news_round` is the token of the round after which they last heard of one.
    """

    coaching: Coaching
    newcomer: bool = False
    habits: tuple[str, ...] = ()
    news_round: str = ""


_NOTES = [note_value(bindparam(name)) for name in ("coach", "guess", "lesson", "habits")]
_READ = Prepared(select(*_NOTES, is_old_hand(PLENTY_OF_CHOICES)))


def learner_of(connection: Connection, player_id: str, kind: type[Variant]) -> Learner:
    """The player as the coach of that game knows them."""
    names = {"guess": guess_note(kind), "lesson": lesson_note(kind.key), "habits": habits_note(kind)}
    *notes, old_hand = _READ.first(connection, player=player_id, game_key=kind.key, coach=COACH_NOTE, **names)
    coaching, guess, lesson, habits = map(_decoded, notes)
    discovery = discovery_of(kind)
    untold = discovery is not None and discovery.lesson_step not in lesson.get("done", ())
    return Learner(
        coaching=Coaching(coaching or Coaching.EVERY_MOVE),
        newcomer=untold and not guess and not old_hand,
        habits=tuple(habits.get("standing", ())),
        news_round=habits.get("round", ""),
    )


def still_to_discover(connection: Connection, player_id: str, kind: type[Variant]) -> bool:
    """Whether that game's general rule must be kept from this player."""
    return learner_of(connection, player_id, kind).newcomer


def discovery_of(kind: type[Variant]) -> Discovery | None:
    """None for a game that has no answer to find."""
    return kind.discovery if issubclass(kind, Teaching) else None


def guess_note(kind: type[Variant]) -> str:
    """The name of the note that is written when the player guesses, or asks to be told."""
    return f"guess:{kind.key}"


def habits_note(kind: type[Variant]) -> str:
    """The name of the note of what the coach has said of the player's habits."""
    return f"habits:{kind.key}"


def _decoded(note: str | None) -> Any:
    return json.loads(note) if note else {}
