"""How a lab view answers: with its page, or with one of its charts as a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from flask import Response, make_response, render_template, request

from engine.chart import Chart
from engine.fields import Field, InputError
from engine.setup import Setup
from server.charts.download import FORMATS, chart_download
from server.links import setup_url
from server.pages import from_htmx

DOWNLOAD = Field("download", "The download", kind="choice", choices=FORMATS)


@dataclass(frozen=True)
class Address:
    """A view and all its state, from which its links are made."""

    setup: Setup
    state: Mapping[str, Any]

    def url(self, **changes: Any) -> str:
        own = {name: value for name, value in (request.view_args or {}).items() if name != "kind"}
        return setup_url(request.endpoint or "", self.setup, **{**own, **self.state, **changes})


def read_controls(controls: Mapping[Field, Any]) -> tuple[dict[str, Any], InputError | None]:
    """Each control's value. One that is blank or cannot be read takes its first value, and the fault is returned."""
    values, fault = {}, None
    for field, first in controls.items():
        text = request.args.get(field.name, "")
        try:
            values[field.name] = field.read(text) if text.strip() else first
        except InputError as error:
            values[field.name], fault = first, fault or error
    return values, fault


def reply(
    template: str, address: Address, charts: Sequence[Chart], error: InputError | None = None, **context: Any
) -> Response:
    downloading = DOWNLOAD.name in request.args and charts
    if error and (from_htmx() or downloading):
        raise error
    if downloading:
        chart = charts[Field("chart", "The chart", 1, len(charts)).read(request.args.get("chart", "1")) - 1]
        name = f"{address.setup.game.key} {chart.title}"
        return chart_download(chart, name, DOWNLOAD.read(request.args[DOWNLOAD.name]))
    typed = request.args if error else {}
    page = render_template(
        template, setup=address.setup, address=address, charts=charts, error=error, typed=typed, **context
    )
    response = make_response(page, 422 if error else 200)
    # A drag sends a request for every step, and only its end belongs in the browser's history.
    if from_htmx() and request.headers.get("HX-Trigger") != "dragging":
        response.headers["HX-Push-Url"] = address.url()
    return response
