"""One step of a round, as a pure function: it stores nothing and changes nothing that it is given."""

from dataclasses import dataclass

from .coach import REVEAL, Verdict
from .rounds import Round


@dataclass(frozen=True)
class Outcome:
    """The round after a person's move and the computers' replies. `step` counts that seat's earlier moves."""

    round: Round
    seat: int
    step: int
    verdict: Verdict


def make_move(before: Round, seat: int, typed: str, hinted: bool = False) -> Outcome:
    """Reads the action that `typed` spells, grades it and plays it. Raises InputError if it is no legal move."""
    action = before.game.read_action(before.view(seat), typed)
    after = before.decide(seat, action, hinted)
    return Outcome(after, seat, before.step(seat), after.verdicts(seat)[-1])


def hint_level(given: int, asked: int) -> int:
    """The level of hint after a request. It rises only to the next one, so a double tap on the nudge never reveals."""
    return asked if asked == given + 1 and asked <= REVEAL else given
