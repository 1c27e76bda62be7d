"""What a chart shows, as plain numbers. The server decides how it is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Tone = Literal["main", "second", "you", "best", "bad", "muted"]
Unit = Literal["number", "whole", "percent", "cash"]


@dataclass(frozen=True)
class Axis:
    """A `percent` axis holds fractions of 1. `names` labels the ticks 1, 2, 3… of an axis of categories."""

    label: str
    low: float
    high: float
    unit: Unit = "number"
    names: tuple[str, ...] = ()
    log: bool = False


@dataclass(frozen=True)
class Series:
    """A `marker` is a large dot. A `band` is an outline to fill: its lower edge, then its upper edge backwards.

    A series with no name stays out of the legend.
    """

    name: str
    kind: Literal["line", "dashed", "bars", "dots", "marker", "band"]
    points: Sequence[Point]
    tone: Tone = "main"


@dataclass(frozen=True)
class Chart:
    """`summary` is the text alternative: what a reader should take from the picture."""

    title: str
    summary: str
    x: Axis
    y: Axis
    series: Sequence[Series]
