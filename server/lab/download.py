"""A chart as a file: its picture as SVG, or its numbers as CSV."""

from collections.abc import Iterator

from flask import Response

from engine.core.chart import Axis, Chart, SeriesKind, Unit
from engine.core.setup import Setup
from server.charts.svg import draw
from server.web.languages import language
from server.web.spreadsheet import Row, attachment, csv_download

FORMATS = ("svg", "csv", "csv-semicolons")
_UNITS = {Unit.PERCENT: " (out of 1)", Unit.CASH: " ($)"}


def chart_download(chart: Chart, setup: Setup, file_format: str) -> Response:
    """Each file names the rules that it was made under. A CSV is in English, as programs read it."""
    name = f"{setup.game.key} {chart.title}"
    rules = setup.rules_in_brief
    if file_format == "svg":
        picture = draw(chart, standalone=True, footnote=rules, language=language())
        return Response(str(picture), mimetype="image/svg+xml", headers=attachment(name, "svg"))
    header = ("Series", _heading(chart.x), _heading(chart.y), "Rules")
    return csv_download(name, header, ((*row, rules) for row in _rows(chart)), semicolons=file_format != "csv")


def _heading(axis: Axis) -> str:
    return axis.label + _UNITS.get(axis.unit, "")


def _rows(chart: Chart) -> Iterator[Row]:
    for series in chart.series:
        name = series.name or chart.title
        parts = {name: series.points}
        if series.kind == SeriesKind.BAND:
            low, high = series.edges
            parts = {f"{name}: low": low, f"{name}: high": high}
        for label, part in parts.items():
            for x, y in part:
                yield label, chart.x.names[int(x) - 1] if chart.x.names else x, y
