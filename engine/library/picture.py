"""A chart as Vega-Lite, which JupyterLab draws with nothing more installed."""

import json
import math
from dataclasses import dataclass
from typing import Any

from ..core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit

VEGA_LITE = "application/vnd.vegalite.v5+json"

_MOST_TICKS = 12
_COLOURS = {
    Tone.MAIN: "#4c78a8",
    Tone.SECOND: "#b279a2",
    Tone.YOU: "#f58518",
    Tone.BEST: "#2e8b57",
    Tone.BAD: "#d1403f",
    Tone.MUTED: "#8c8c8c",
}
_FORMATS = {Unit.NUMBER: "~g", Unit.WHOLE: ",d", Unit.PERCENT: "~%", Unit.CASH: "$,.2f"}
_MARKS: dict[str, dict[str, Any]] = {
    SeriesKind.LINE: {"type": "line"},
    SeriesKind.DASHED: {"type": "line", "strokeDash": [6, 4]},
    SeriesKind.BARS: {"type": "bar"},
    SeriesKind.DOTS: {"type": "circle"},
    SeriesKind.MARKER: {"type": "point", "filled": True, "size": 140},
    SeriesKind.BAND: {"type": "line", "interpolate": "linear-closed", "filled": True, "opacity": 0.25},
}


@dataclass(frozen=True, repr=False)
class Picture:
    """A chart in a notebook, and its summary anywhere else. `data` has the points, for other plotting tools."""

    data: Chart

    def vega_lite(self) -> dict[str, Any]:
        """The chart's specification, ready for JSON."""
        chart = self.data.framed()
        return {
            "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
            "title": chart.title,
            "description": chart.summary,
            "width": 480,
            "height": 280,
            "config": {"legend": {"symbolOpacity": 1}},
            "layer": [_layer(chart, series) for series in chart.series],
        }

    def __repr__(self) -> str:
        return self.data.summary

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """Jupyter calls this."""
        return {VEGA_LITE: self.vega_lite(), "text/plain": repr(self)}


def _layer(chart: Chart, series: Series) -> dict[str, Any]:
    colours = {one.name: _COLOURS[one.tone] for one in chart.series if one.name}
    legend = {"datum": series.name, "scale": {"domain": list(colours), "range": list(colours.values())}}
    encoding = {
        "x": _channel("x", chart.x),
        "y": _channel("y", chart.y),
        "color": legend if series.name else {"value": _COLOURS[series.tone]},
    }
    if series.kind == SeriesKind.BAND:
        encoding["order"] = {"field": "step", "type": "quantitative"}
    points = [{"step": step, "x": float(x), "y": float(y)} for step, (x, y) in enumerate(series.points)]
    return {"data": {"values": points}, "mark": _MARKS[series.kind] | {"clip": True}, "encoding": encoding}


def _channel(field: str, axis: Axis) -> dict[str, Any]:
    ticks: dict[str, Any] = {"title": axis.label, "format": _FORMATS[axis.unit]}
    if axis.unit == Unit.WHOLE and axis.high - axis.low <= _MOST_TICKS:
        ticks["values"] = list(range(math.ceil(axis.low), math.floor(axis.high) + 1))  # Else halves get ticks too.
    if axis.names:
        ticks["values"] = list(range(1, len(axis.names) + 1))
        ticks["labelExpr"] = f"{json.dumps(axis.names)}[datum.value - 1]"
    scale = {"type": "log" if axis.log else "linear", "domain": [float(axis.low), float(axis.high)]}
    return {"field": field, "type": "quantitative", "axis": ticks, "scale": scale}
