"""Trying a strategy: its exact worth, the best reply in its place, and where it leaks most."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.scale import TIE
from ..core.strategies import Lineup
from .critique import Critique, Leak
from .measurable import AnyMeasurable


@dataclass(frozen=True)
class Trial:
    """`leaks` has the dearest first. `loss` is exactly 0 for a best reply."""

    worths: tuple[float, ...]
    best: float
    loss: float
    leaks: Sequence[Leak]
    critique: Critique


def try_out(game: AnyMeasurable, lineup: Lineup, seat: int) -> Trial:
    """How the strategy in `seat` fares in this lineup, beside the best reply in its place."""
    worths = game.worths(lineup)
    best = game.analyse(lineup, seat).start_worth
    critique = game.critique(lineup, seat)
    negligible = TIE * game.scale.span
    leaks = sorted((leak for leak in critique.leaks if leak.cost > negligible), key=lambda leak: -leak.cost)
    return Trial(worths, best, best - worths[seat] if best - worths[seat] > negligible else 0, leaks, critique)
