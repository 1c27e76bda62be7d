"""What a page shows of the problem in hand. Templates get this and never the attempt, so they cannot leak it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import Connection

from engine.core.deal import fingerprint
from engine.core.messages import say
from engine.core.rules import Action
from engine.core.setup import Setup
from engine.teaching.attempt import Asked, Attempt, Call
from engine.teaching.drill import Question
from engine.teaching.problem_set import Dealt
from server.play.entry import Entry
from server.play.learner import still_to_discover
from server.sets.steps import Reply, turn_of
from server.storage.attempts import StoredAttempt
from server.web.cast import Sitter, cast_of
from server.web.commentary import Commentary


@dataclass(frozen=True)
class Offer:
    """The answers to choose among, each with its name. `complete` if no legal action is left out."""

    names: dict[Action, str]
    complete: bool

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(self.names)

    @staticmethod
    def of(question: Question) -> "Offer":
        game = question.setup.game
        names: dict[Action, str] = {
            action: say("{action!c}", action=game.name_actions([action])) for action in question.choices
        }
        return Offer(names, complete=len(names) == len(game.actions(question.view)))


class ShownCall(NamedTuple):
    """A verdict, with the round and the step in it that its three questions need."""

    commentary: Commentary
    token: str
    step: int


@dataclass(frozen=True)
class ProblemScreen:
    """Before the first problem there is no `view`. `calls` are this problem's, newest first.

    A position has an `offer`, and a deal a `fingerprint`. Once over, it has `payoffs` and a `token` to check it by.
    """

    setup: Setup
    cast: Sequence[Sitter]
    turn: str
    number: int
    length: int
    to_move: bool
    closed: bool
    fresh: bool
    note: str
    entry: Entry
    view: Any = None
    calls: Sequence[ShownCall] = ()
    offer: Offer | None = None
    payoffs: tuple[float, ...] = ()
    token: str = ""
    fingerprint: str = ""
    next_fingerprint: str = ""
    still: bool = False
    """Whether the stage is as it was before the last step, and so must not play its motion again."""
    unaided: bool = False
    """Whether to leave out the rivals' plan, which would give the best moves away."""

    @property
    def decision(self) -> dict[str, str]:
        """The attributes that say what is being decided."""
        if not self.to_move:
            return {}
        return {"data-setup": self.setup.key, "data-position": json.dumps(self.setup.game.position(self.view))}


def problem_screen(connection: Connection, player_id: str, reply: Reply) -> ProblemScreen:
    stored = reply.stored
    attempt = stored.attempt
    work = attempt.current
    setup = (work or attempt.problem_set.problems[0]).setup
    screen = ProblemScreen(
        setup=setup,
        cast=cast_of(setup),
        turn=turn_of(stored),
        number=len(attempt.work),
        length=len(attempt.problem_set),
        to_move=attempt.to_move,
        closed=attempt.closed,
        fresh=reply.fresh,
        note=reply.note,
        entry=reply.entry,
        next_fingerprint=_next_fingerprint(attempt),
    )
    if work is None:
        return screen
    problem = screen.number - 1
    calls = [call for call in reversed(attempt.calls) if call.problem == problem]
    screen = replace(screen, view=work.view, calls=shown_calls(connection, player_id, stored, calls))
    if isinstance(work, Asked):
        return replace(screen, offer=Offer.of(work.question), still=work.over)
    screen = replace(screen, fingerprint=fingerprint(work.round.seed))
    if work.over:
        return replace(screen, payoffs=setup.game.payoffs(work.round.state), token=stored.round_token(problem))
    return screen


def _next_fingerprint(attempt: Attempt) -> str:
    upcoming = attempt.upcoming
    return fingerprint(upcoming.seed) if isinstance(upcoming, Dealt) else ""


def shown_calls(
    connection: Connection, player_id: str, stored: StoredAttempt, calls: Sequence[Call]
) -> list[ShownCall]:
    """Those calls as that reader may see them: a game's rule is kept from anyone who is still to discover it."""
    kinds = {type(call.setup.game) for call in calls}
    undiscovered = {kind for kind in kinds if still_to_discover(connection, player_id, kind)}
    return [
        ShownCall(
            Commentary(call.setup, call.verdict, withheld=type(call.setup.game) in undiscovered),
            stored.round_token(call.problem),
            call.step,
        )
        for call in calls
    ]
