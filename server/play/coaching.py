"""When the coach speaks."""

from enum import StrEnum

from sqlalchemy import Connection

from engine.core.fields import Field, FieldKind
from engine.core.messages import say
from server.storage.notes import read_note, write_note


class Coaching(StrEnum):
    EVERY_MOVE = "move"
    END_OF_ROUND = "round"
    WHEN_ASKED = "asked"
    HELD = "held"  # By a teacher, so there are no hints and no asking either.

    def speaks(self, round_over: bool, asked: bool) -> bool:
        """Whether verdicts may be shown now."""
        return self is not Coaching.HELD and (
            asked or self is Coaching.EVERY_MOVE or (self is Coaching.END_OF_ROUND and round_over)
        )


CHOICES = {
    Coaching.EVERY_MOVE: say("After every move"),
    Coaching.END_OF_ROUND: say("At the end of the round"),
    Coaching.WHEN_ASKED: say("Only when I ask"),
}
QUIET = {
    Coaching.END_OF_ROUND: say("I am taking notes. You will hear from me when the round is over."),
    Coaching.WHEN_ASKED: say("I am keeping quiet until you ask."),
    Coaching.HELD: say("I am taking notes. Your teacher will reveal them."),
}
COACH_NOTE = "coach"
_SETTING = Field(COACH_NOTE, say("The coach setting"), kind=FieldKind.CHOICE, choices=tuple(CHOICES))


def coaching_of(connection: Connection, player_id: str) -> Coaching:
    """The player's own setting."""
    return Coaching(read_note(connection, player_id, _SETTING.name, Coaching.EVERY_MOVE))


def choose_coaching(connection: Connection, player_id: str, typed: str) -> None:
    """Stores the setting that `typed` names. Raises InputError."""
    write_note(connection, player_id, _SETTING.name, _SETTING.read(typed))
