"""When the coach speaks."""

from enum import StrEnum

from sqlalchemy import Connection

from engine.core.fields import Field, FieldKind
from server.storage.notes import read_note, write_note


class Coaching(StrEnum):
    EVERY_MOVE = "move"
    END_OF_ROUND = "round"
    WHEN_ASKED = "asked"
    HELD = "held"  # By a teacher, so there are no hints and no asking either.

    def speaks(self, round_over: bool, asked: bool) -> bool:
        return self is not Coaching.HELD and (
            asked or self is Coaching.EVERY_MOVE or (self is Coaching.END_OF_ROUND and round_over)
        )


CHOICES = {
    Coaching.EVERY_MOVE: "After every move",
    Coaching.END_OF_ROUND: "At the end of the round",
    Coaching.WHEN_ASKED: "Only when I ask",
}
_SETTING = Field("coach", "The coach setting", kind=FieldKind.CHOICE, choices=tuple(CHOICES))


def coaching_of(connection: Connection, player_id: str) -> Coaching:
    return Coaching(read_note(connection, player_id, _SETTING.name, Coaching.EVERY_MOVE))


def choose_coaching(connection: Connection, player_id: str, typed: str) -> None:
    write_note(connection, player_id, _SETTING.name, _SETTING.read(typed))
