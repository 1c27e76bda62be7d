"""A chart's numbers as rows of text, for a reader who cannot see the picture.

The table is made from what is drawn, and rounded to what the eye could read there, so it tells nothing more.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.core.chart import Axis, Chart, Series, SeriesKind, Unit
from engine.core.figures import in_full, money, number, percent
from engine.core.messages import say

READINGS_ALONG_AN_AXIS = 100
STEPS_ALONG_A_CURVE = 20
_STROKES = (SeriesKind.LINE, SeriesKind.DASHED)

Span = tuple[float, float]
Mark = tuple[Span, Span]
"""How far something reaches across and up. A point reaches from a value to the same value."""


class Group(NamedTuple):
    """One entry of the legend, or with no `name`, all that the legend leaves out."""

    name: str
    rows: Sequence[tuple[str, str]]


def tabulate(chart: Chart) -> list[Group]:
    chart = chart.framed()
    return [
        Group(name, list(dict.fromkeys((_reading(across, chart.x), _reading(up, chart.y)) for across, up in marks)))
        for name, marks in _marks_by_name(chart).items()
        if marks
    ]


def _marks_by_name(chart: Chart) -> dict[str, list[Mark]]:
    """Each from left to right, so that the order of a class's dots does not say whose they are."""
    found: dict[str, list[Mark]] = {"": []}
    name = ""
    tone = None
    for series in chart.series:
        if series.kind == SeriesKind.DASHED and not series.name:
            continue  # It only guides the eye.
        # A series with no name belongs to the one before it, if they share a colour.
        name = series.name or (name if series.tone == tone else "")
        tone = series.tone
        found.setdefault(name, []).extend(_marks(series, chart.x))
    return {name: sorted(marks) for name, marks in found.items()}


def _marks(series: Series, across: Axis) -> Sequence[Mark]:
    if series.kind == SeriesKind.BAND:
        edges = zip(*series.edges, strict=True)
        return _thinned([((x, x), (min(one, other), max(one, other))) for (x, one), (_, other) in edges])
    marks = [((x, x), (y, y)) for x, y in series.points]
    if series.kind not in _STROKES:
        return marks
    if len(series.points) == 2:
        (left, first), (right, second) = sorted(series.points)
        if left == right or first == second:
            return [((left, right), (first, second))]
    # In a short count, such as of the chips in a pot, each step may matter.
    counts_each_step = across.unit == Unit.WHOLE and across.high - across.low <= READINGS_ALONG_AN_AXIS
    return marks if counts_each_step else _thinned(marks)


def _thinned(marks: Sequence[Mark]) -> Sequence[Mark]:
    """Even steps along a curve, with its end, its lowest point and its highest."""
    if len(marks) <= STEPS_ALONG_A_CURVE:
        return marks
    stride = math.ceil((len(marks) - 1) / STEPS_ALONG_A_CURVE)
    return [*marks[::stride], marks[-1], min(marks, key=_height), max(marks, key=_height)]


def _height(mark: Mark) -> Span:
    return mark[1]


def _reading(span: Span, axis: Axis) -> str:
    low, high = span
    if low == high:
        return _figure(low, axis)
    # A line may run on to the plot's edge, past the last whole number.
    if (axis.names or axis.unit == Unit.WHOLE) and high - low >= 1:
        low = math.ceil(low)
        high = math.floor(high)
    first, last = _figure(low, axis), _figure(high, axis)
    return first if first == last else say("{low} to {high}", low=first, high=last)


def _figure(value: float, axis: Axis) -> str:
    if value in range(1, len(axis.names) + 1):
        return axis.names[int(value) - 1]
    if axis.exact:
        return in_full(value, axis.unit == Unit.PERCENT)
    digits = max(0, math.ceil(math.log10(READINGS_ALONG_AN_AXIS / (axis.high - axis.low or 1)) - 1e-9))
    if axis.unit == Unit.PERCENT:
        return percent(value, max(0, digits - 2))
    if axis.unit == Unit.CASH:
        return money(value, max(2, digits) if digits else 0)
    return number(value, 0 if axis.unit == Unit.WHOLE and value == int(value) else digits)
