"""Where an axis puts its values and its ticks."""

import math
from collections.abc import Callable

from engine.core.chart import Axis

MOST_TICKS = 6


def placer(axis: Axis, start: float, end: float) -> Callable[[float], float]:
    """Maps values to drawing units. A bar whose foot is beyond the axis stands on its edge."""
    warp: Callable[[float], float] = math.log10 if axis.log else float
    low, high = axis.low, axis.high
    origin, stretch = warp(low), (end - start) / (warp(high) - warp(low) or 1)
    return lambda value: start + (warp(low if value < low else high if value > high else value) - origin) * stretch


def ticks(axis: Axis) -> list[tuple[float, str]]:
    if axis.names:
        return list(enumerate(axis.names, 1))
    if axis.log:
        powers = range(math.ceil(math.log10(axis.low)), math.floor(math.log10(axis.high)) + 1)
        return [(10**power, _short(10**power)) for power in powers]
    step = _step(axis)
    first, last = math.ceil(axis.low / step - 1e-9), math.floor(axis.high / step + 1e-9)
    return [(index * step, _label(index * step, axis)) for index in range(first, last + 1)]


def _step(axis: Axis) -> float:
    rough = (axis.high - axis.low or 1) / MOST_TICKS
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= rough)
    return max(step, 1) if axis.unit == "whole" else step


def _label(value: float, axis: Axis) -> str:
    sign, size = "−" if value < 0 else "", abs(value)
    if axis.unit == "percent":
        return f"{sign}{100 * size:g}%"
    if axis.unit == "cash":
        return f"{sign}${_short(size)}" if _step(axis) >= 1 or _step(axis) < 0.01 else f"{sign}${size:.2f}"
    return sign + _short(size)


def _short(size: float) -> str:
    return f"{size / 1e6:g}M" if size >= 1e6 else f"{size / 1e3:g}k" if size >= 1e4 else f"{size:,g}"
