"""The booth's strategies by name. `cutoff-0.7` uses one cutoff throughout, `cutoff-0.7-0.6` one for each draw.

A table has a row for each draw but the last, which lists what is kept. `table-0.2to0.4x0.5_0.7to1` keeps a number from
0.2 to 0.4 half the time, and always keeps one from 0.7 up.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from ..core import tables
from ..core.fields import Field, FieldKind
from ..core.messages import Figure, listed, say
from ..core.strategies import EQUILIBRIUM, Character, table_character
from . import solver
from .solver import Cutoffs
from .table import KeepTable, redraw_chance, simplest, steps

Cutoff = TypeVar("Cutoff", float, str)

CUTOFF = Field("cutoff", say("The number to keep from"), 0, 1, FieldKind.CHANCE)
AVERAGE_CHASER = "average-chaser"
NEVER_REDRAWS = "never-redraws"
ROSTER = (EQUILIBRIUM, AVERAGE_CHASER, NEVER_REDRAWS)
FUSSY = "cutoff-0.9"
RINGMASTER = "cutoff-0.8"

_NAMED_RULES = {FUSSY: (say("Fay"), "bow"), RINGMASTER: (say("The Ringmaster"), "top-hat")}
_DIAL = (say("Dial"), "robot")


def condensed(cutoffs: Sequence[Cutoff]) -> Sequence[Cutoff]:
    """One cutoff stands for all, if they are the same."""
    return cutoffs[:1] if len(set(cutoffs)) == 1 else cutoffs


def strategy_name(cutoffs: KeepTable) -> str:
    """The canonical name of these cutoffs, or of a table whose entries are each at their `simplest`."""
    if any(isinstance(keeping, tuple) for keeping in cutoffs):
        return tables.write_table([span for span in steps(keeping) if span.weight] for keeping in cutoffs)
    return "cutoff-" + "-".join(condensed([tables.write_number(redraw_chance(cutoff)) for cutoff in cutoffs]))


@lru_cache(maxsize=128)
def table_of(strategy: str, players: int, draws: int) -> KeepTable | None:
    """What the strategy with this name keeps, or None. Raises InputError for a name that is nearly right."""
    if tables.is_table(strategy):
        return tuple(map(simplest, tables.read_table(strategy, [CUTOFF] * (draws - 1))))
    return cutoffs_of(strategy, players, draws)


@lru_cache(maxsize=512)
def cutoffs_of(strategy: str, players: int, draws: int) -> Cutoffs | None:
    """As `table_of`, for the strategies that are plain cutoffs."""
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


def character(strategy: str, cutoffs: KeepTable) -> Character:
    """Who plays the strategy that has this name and these cutoffs, or this table."""
    if strategy == EQUILIBRIUM:
        thinks = say("Plays perfectly: no plan beats this one in the long run.")
        return Character(strategy, say("Goldie"), "glasses", thinks)
    if strategy == AVERAGE_CHASER:
        thinks = say("Chases the best average: keeps any number above what drawing again would average.")
        return Character(strategy, say("Avery"), "cap", thinks)
    if strategy == NEVER_REDRAWS:
        thinks = say("Trusts fate, and keeps the first number whatever it is.")
        return Character(strategy, say("Stan"), "moustache", thinks)
    name = strategy_name(cutoffs)
    if tables.is_table(name):
        return table_character(name)
    limits = listed(condensed([Figure(f"{cutoff:.12g}") for cutoff in cutoffs]), "and then")
    thinks = say("Does as it was told: throws back anything under {limits}.", limits=limits)
    return Character(name, *_NAMED_RULES.get(name, _DIAL), thinks)
