"""An exact round robin. Every entry meets every entry, its own twin included, so all face the same field."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from ..core.scale import TIE
from ..core.strategies import EQUILIBRIUM
from .measurable import AnyMeasurable

BEST_REPLY = "best-reply"


@dataclass(frozen=True)
class Placing:
    """`who` is an entrant, or for a `guest`, EQUILIBRIUM or BEST_REPLY. Guests take nobody's place."""

    who: str
    strategy: str | None
    worth: float
    place: int
    guest: bool = False


def round_robin(game: AnyMeasurable, entries: Mapping[str, str]) -> list[Placing]:
    """From each entrant's strategy to the placings, best first. Equal worths share a place."""
    if not entries:
        return []
    field = game.opposition(Counter(entries.values()))
    worths = {strategy: field.worth(strategy) for strategy in {*entries.values(), EQUILIBRIUM}}
    scores = [worths[strategy] for strategy in entries.values()]
    tie = TIE * game.scale.span

    def placing(who: str, strategy: str | None, worth: float, guest: bool = False) -> Placing:
        return Placing(who, strategy, worth, 1 + sum(score > worth + tie for score in scores), guest)

    best, reply = field.best_reply()
    placings = [placing(BEST_REPLY, reply, best, True), placing(EQUILIBRIUM, EQUILIBRIUM, worths[EQUILIBRIUM], True)]
    placings += [placing(who, strategy, worths[strategy]) for who, strategy in entries.items()]
    return sorted(placings, key=lambda placed: -round(placed.worth / game.scale.span, 11))
