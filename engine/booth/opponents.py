"""The booth's strategies by name. `cutoff-0.7` uses one cutoff throughout, `cutoff-0.7-0.6` one for each draw."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from ..core.fields import Field, FieldKind
from ..core.messages import listed
from ..core.strategies import EQUILIBRIUM, Character
from . import solver
from .solver import Cutoffs

Cutoff = TypeVar("Cutoff", float, str)

CUTOFF = Field("cutoff", "The cutoff", 0, 1, FieldKind.CHANCE)
AVERAGE_CHASER, NEVER_REDRAWS = "average-chaser", "never-redraws"
ROSTER = (EQUILIBRIUM, AVERAGE_CHASER, NEVER_REDRAWS)


def condensed(cutoffs: Sequence[Cutoff]) -> Sequence[Cutoff]:
    """One cutoff stands for all, if they are the same."""
    return cutoffs[:1] if len(set(cutoffs)) == 1 else cutoffs


def strategy_name(cutoffs: Cutoffs) -> str:
    return "cutoff-" + "-".join(f"{cutoff:.12f}".rstrip("0").rstrip(".") for cutoff in condensed(cutoffs))


@lru_cache(maxsize=512)
def cutoffs_of(strategy: str, players: int, draws: int) -> Cutoffs | None:
    if strategy == EQUILIBRIUM:
        return solver.equilibrium(players, draws)
    if strategy == AVERAGE_CHASER:
        return solver.best_for_average(draws)
    if strategy == NEVER_REDRAWS:
        return (0.0,) * (draws - 1)
    family, *parts = strategy.split("-")
    if family != "cutoff" or len(parts) not in (1, draws - 1):
        return None
    cutoffs = tuple(round(replace(CUTOFF, name="opponents").read(part), 12) for part in parts)
    return cutoffs * (draws - 1) if len(cutoffs) == 1 else cutoffs


def character(strategy: str, cutoffs: Cutoffs) -> Character:
    if strategy == EQUILIBRIUM:
        return Character(
            strategy, "Goldie", "glasses", "Plays the equilibrium: no other cutoff does better against it."
        )
    if strategy == AVERAGE_CHASER:
        thinks = "Chases the best average: keeps any number above what drawing again would average."
        return Character(strategy, "Avery", "cap", thinks)
    if strategy == NEVER_REDRAWS:
        return Character(strategy, "Stan", "moustache", "Trusts fate, and keeps the first number whatever it is.")
    limits = listed([f"{cutoff:.12g}" for cutoff in condensed(cutoffs)], "and then")
    return Character(
        strategy_name(cutoffs), "Dial", "robot", f"Does as it was told: throws back anything under {limits}."
    )
