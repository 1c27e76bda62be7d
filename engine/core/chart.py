"""What a chart shows, as plain numbers. The server decides how it is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

Point = tuple[float, float]


class Tone(StrEnum):
    MAIN = "main"
    SECOND = "second"
    YOU = "you"
    BEST = "best"
    BAD = "bad"
    MUTED = "muted"


class Unit(StrEnum):
    NUMBER = "number"
    WHOLE = "whole"
    PERCENT = "percent"
    CASH = "cash"


class SeriesKind(StrEnum):
    LINE = "line"
    DASHED = "dashed"
    BARS = "bars"
    DOTS = "dots"
    MARKER = "marker"
    BAND = "band"


@dataclass(frozen=True)
class Axis:
    """A `percent` axis holds fractions of 1. `names` labels the ticks 1, 2, 3… of an axis of categories.

    The values on an `exact` axis are no secret, so the chart's table does not round them to what the eye could read.
    """

    label: str
    low: float
    high: float
    unit: Unit = Unit.NUMBER
    names: tuple[str, ...] = ()
    log: bool = False
    exact: bool = False

    def holding(self, values: Sequence[float]) -> "Axis":
        return replace(self, low=min([self.low, *values]), high=max([self.high, *values]))


@dataclass(frozen=True)
class Series:
    """A `marker` is a large dot. A `band` is an outline to fill: its lower edge, then its upper edge backwards.

    A series with no name stays out of the legend.
    """

    name: str
    kind: SeriesKind
    points: Sequence[Point]
    tone: Tone = Tone.MAIN

    @property
    def edges(self) -> tuple[Sequence[Point], Sequence[Point]]:
        """A band's lower edge and its upper edge, both running forwards."""
        middle = len(self.points) // 2
        return self.points[:middle], self.points[middle:][::-1]


@dataclass(frozen=True)
class Chart:
    """`summary` is the text alternative: what a reader should take from the picture."""

    title: str
    summary: str
    x: Axis
    y: Axis
    series: Sequence[Series]

    def framed(self) -> "Chart":
        """With axes wide enough for every point, so that none is drawn at a false value."""
        points = [point for series in self.series for point in series.points]
        return replace(self, x=self.x.holding([x for x, _ in points]), y=self.y.holding([y for _, y in points]))


@dataclass(frozen=True)
class Grid:
    """Text in rows and columns."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
