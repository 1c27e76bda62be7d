"""What a form posted to a table asks for."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from engine.coaching.coach import NUDGE, REVEAL
from server.play.entry import typed_move

_HINT_LEVELS = {str(level): level for level in (NUDGE, REVEAL)}


class Intent(Enum):
    PLAY = auto()  # Start a round, or move in it.
    HINT = auto()
    PREVIEW = auto()  # See where a move might lead, without JavaScript.
    ASK = auto()  # Have a quiet coach speak.


@dataclass(frozen=True)
class StepRequest:
    """`turn` names the step that the form was drawn for, and `typed` is the move in it."""

    intent: Intent
    turn: str = ""
    typed: str = ""
    hint_level: int = 0

    @staticmethod
    def read(form: Mapping[str, str]) -> "StepRequest":
        """Any form can be read. Whether it is stale, or its move legal, is for the round to say."""
        hint_level = _HINT_LEVELS.get(form.get("hint", ""), 0)
        return StepRequest(_intent(form), form.get("turn", ""), typed_move(form), hint_level)


def _intent(form: Mapping[str, str]) -> Intent:
    if "ask" in form:
        return Intent.ASK
    if "draft" in form:
        return Intent.PREVIEW
    return Intent.HINT if "hint" in form else Intent.PLAY
