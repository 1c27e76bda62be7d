"""Where an axis puts its values and its ticks."""

import math
from collections.abc import Callable

from engine.core.chart import Axis, Unit
from engine.core.messages import Figure, say

MOST_TICKS = 6


def placer(axis: Axis, start: float, end: float) -> Callable[[float], float]:
    """Maps values to drawing units. A bar whose foot is beyond the axis stands on its edge."""
    warp: Callable[[float], float] = math.log10 if axis.log else float
    low = axis.low
    high = axis.high
    origin = warp(low)
    stretch = (end - start) / (warp(high) - warp(low) or 1)
    return lambda value: start + (warp(low if value < low else high if value > high else value) - origin) * stretch


def ticks(axis: Axis) -> list[tuple[float, str]]:
    """The value and the label of each tick."""
    if axis.names:
        return list(enumerate(axis.names, 1))
    if axis.log:
        powers = range(math.ceil(math.log10(axis.low)), math.floor(math.log10(axis.high)) + 1)
        return [(10**power, _short(10**power)) for power in powers]
    step = _step(axis)
    first = math.ceil(axis.low / step - 1e-9)
    last = math.floor(axis.high / step + 1e-9)
    return [(index * step, _label(index * step, axis)) for index in range(first, last + 1)]


def _step(axis: Axis) -> float:
    rough = (axis.high - axis.low or 1) / MOST_TICKS
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= rough)
    return max(step, 1) if axis.unit == Unit.WHOLE else step


def _label(value: float, axis: Axis) -> str:
    sign = "−" if value < 0 else ""
    size = abs(value)
    if axis.unit == Unit.PERCENT:
        return Figure(f"{sign}{100 * size:g}%")
    if axis.unit == Unit.CASH:
        return Figure(f"{sign}${size:.2f}") if 0.01 <= _step(axis) < 1 else _short(size, f"{sign}$")
    return _short(size, sign)


def _short(size: float, prefix: str = "") -> str:
    if size >= 1e6:
        return say("{millions}M", millions=Figure(f"{prefix}{size / 1e6:g}"))
    if size >= 1e4:
        return say("{thousands}k", thousands=Figure(f"{prefix}{size / 1e3:g}"))
    return Figure(f"{prefix}{size:,g}")
