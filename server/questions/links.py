"""The address of a question: the move, its round if it has one, and the way back."""

from enum import StrEnum

from engine.core.messages import say
from engine.core.positions import Position
from engine.core.rules import Action
from engine.core.setup import Setup
from server.web.links import script_root
from server.web.stencils import quick_query
from server.web.way_back import WayBack


class Question(StrEnum):
    PICTURE = "picture"
    WORK_IT_OUT = "work-it-out"
    WHAT_IF = "what-if"
    WHY_DID_THEY = "why-did-they"


LABELS = {
    Question.PICTURE: say("Picture"),
    Question.WORK_IT_OUT: say("Work it out"),
    Question.WHAT_IF: say("What if?"),
    Question.WHY_DID_THEY: say("Why did they?"),
}


def move_query(setup: Setup, position: Position, action: Action, token: str | None, step: int) -> str:
    """The query that all questions about that move share."""
    move = {**setup.query, **position, "choice": action}
    place = {"round": token, "step": step} if token else {}
    return quick_query(move | place | {"back": WayBack.here().path})


def question_links(game: str, query: str, picture: bool) -> list[tuple[str, str]]:
    """The label and the link of each question."""
    root = f"{script_root()}/questions/{game}"
    return [
        (label, f"{root}/{question}?{query}")
        for question, label in LABELS.items()
        if picture or question is not Question.PICTURE
    ]
