"""Where a strategy falls short of its best reply."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.chart import Chart, Grid


@dataclass(frozen=True)
class Leak:
    """A wrong choice. `cost` is per round: how often it comes up, times what it gives away."""

    where: str
    played: str
    better: str
    cost: float


@dataclass(frozen=True)
class Critique:
    """One seat's strategy beside its best reply. The leaks add up to the difference in worth.

    `reply` is that reply's name, if it has one.
    """

    reply_words: str = ""
    reply: str | None = None
    leaks: Sequence[Leak] = ()
    charts: Sequence[Chart] = ()
    tables: Sequence[Grid] = ()
