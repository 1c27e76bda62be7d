"""What a game shows in the lab, as plain data. A game that overrides nothing still gets a working lab."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..analysis.critique import Critique
from ..core.chart import Axis, Chart, Grid, Unit
from ..core.fields import Field
from ..core.scale import Scale


@dataclass(frozen=True)
class Scene:
    """What an exhibit shows at one setting. Each of `buttons` has a label, and the controls that it changes."""

    words: str
    charts: Sequence[Chart]
    figures: Mapping[str, str] = field(default_factory=dict)
    tables: Sequence[Grid] = ()
    buttons: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class Exhibit:
    """One page of the lab. `controls` gives each its first value, and `show` takes their values in that order."""

    key: str
    tab: str
    question: str
    controls: Mapping[Field, Any]
    show: Callable[..., Scene]


class Lab:
    """A game's own part of the lab."""

    def solution_words(self) -> str:
        """The equilibrium in a sentence or two."""
        return ""

    def solution_charts(self) -> Sequence[Chart]:
        """The equilibrium in pictures."""
        return ()

    def exhibits(self) -> Sequence[Exhibit]:
        """The game's own pages, in the order of their tabs."""
        return ()

    def first_try(self) -> str | None:
        """A tempting strategy to start from."""
        return None

    def preset_labels(self) -> Mapping[str, str]:
        """The label of the button that picks a strategy of the roster. One that is left out shows its name."""
        return {}

    def critique(self, lineup: tuple[str, ...], seat: int) -> Critique:
        """The strategy in `seat` beside its best reply to the rest of `lineup`."""
        return Critique()


def worth_axis(label: str, scale: Scale, worths: Sequence[float]) -> Axis:
    """An axis that closes in on these worths, so that small differences show."""
    low, high = min(worths), max(worths)
    margin = max(0.12 * (high - low), scale.span / 1000)
    if scale.cash:
        return Axis(label, low - margin, high + margin, Unit.CASH)
    return Axis(label, max(0, low - margin), min(1, high + margin), Unit.PERCENT)
