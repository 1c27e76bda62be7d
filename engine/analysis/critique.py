"""Where a strategy falls short of its best reply."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..core.chart import Chart, Grid
from ..core.positions import Position
from ..core.rules import Action


@dataclass(frozen=True)
class Leak:
    """A wrong choice. `cost` is per round: how often it comes up, times what it gives away.

    `where`, `played` and `better` are for reading. For a program there is the `position`, or one that stands for the
    whole stretch, and the `better_action` there. A strategy that mixes may play it wrongly only `at_times`.
    """

    where: str
    played: str
    better: str
    cost: float
    position: Position = field(default_factory=dict, hash=False)
    better_action: Action = ""
    at_times: bool = False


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
