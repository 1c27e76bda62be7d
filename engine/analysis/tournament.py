"""An exact round robin. Every entry meets every entry, its own twin included, so all face the same field.

An entry may be a mix. It draws one rule for a round, and plays that in every seat that it fills.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from ..core.scale import TIE
from ..core.strategies import EQUILIBRIUM
from .measurable import AnyMeasurable
from .mix import Mix

BEST_REPLY = "best-reply"


@dataclass(frozen=True)
class Placing:
    """`who` is an entrant, or for a `guest`, EQUILIBRIUM or BEST_REPLY. Guests take nobody's place.

    If the entries were too many to meet in full, each met the same `panel` of them.
    """

    who: str
    strategy: str | None
    worth: float
    place: int
    guest: bool = False
    panel: int = 0


def round_robin(game: AnyMeasurable, entries: Mapping[str, str]) -> list[Placing]:
    """From each entrant's strategy to the placings, best first. Equal worths share a place."""
    if not entries:
        return []
    mixes = {entry: Mix.of(entry) for entry in entries.values()}
    followers: dict[str, float] = defaultdict(float)
    for entry in sorted(entries.values()):
        for rule, chance in mixes[entry].chances.items():
            followers[rule] += chance
    field = game.opposition(Counter(followers))
    worths = {rule: field.worth(rule) for rule in {*followers, EQUILIBRIUM}}
    worths |= {entry: mix.average(worths.__getitem__) for entry, mix in mixes.items()}
    scores = sorted(worths[entry] for entry in entries.values())
    tie = TIE * game.scale.span

    def placing(who: str, strategy: str | None, worth: float, guest: bool = False) -> Placing:
        ahead = len(scores) - bisect_right(scores, worth + tie)
        return Placing(who, strategy, worth, 1 + ahead, guest, field.panel)

    best, reply = field.best_reply()
    placings = [placing(BEST_REPLY, reply, best, True), placing(EQUILIBRIUM, EQUILIBRIUM, worths[EQUILIBRIUM], True)]
    placings += [placing(who, strategy, worths[strategy]) for who, strategy in entries.items()]
    return sorted(placings, key=lambda placed: -round(placed.worth / game.scale.span, 11))
