"""What every stage says about the people on it."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.core.messages import listed, say
from server.web.cast import Sitter

Payoffs = Sequence[float]
ROOMY = 3  # A stage with more seats is drawn smaller.


class Plate(NamedTuple):
    """A face and a name. `won` is None until the round is over."""

    sitter: Sitter
    won: bool | None
    total: str


def plate_of(sitter: Sitter, payoffs: Payoffs, totals: Payoffs) -> Plate:
    """For a game that pays shares of a win."""
    won = payoffs[sitter.seat] > 0 if payoffs else None
    return Plate(sitter, won, say("{wins:g} in all", wins=totals[sitter.seat]) if totals else "")


def own_seat(cast: Sequence[Sitter]) -> int:
    """The reader's seat, or the first for someone who only watches."""
    return next((sitter.seat for sitter in cast if sitter.you), 0)


def who_won(cast: Sequence[Sitter], payoffs: Payoffs) -> str:
    """The sentence that names everyone with a share of the win."""
    winners = [sitter for sitter in cast if payoffs[sitter.seat]]
    others = [sitter.name for sitter in winners if not sitter.you]
    if not others:
        return say("You win!")
    if len(winners) == 1:
        return say("{name} wins.", name=others[0])
    if len(others) < len(winners):
        return say("A tie: you share the win with {names}.", names=listed(others))
    return say("A tie: {names} share the win.", names=listed(others))
