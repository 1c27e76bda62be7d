"""How a lab view answers: with its page, or with one of its charts as a file."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from flask import Response, make_response, render_template, request

from engine.core.chart import Chart
from engine.core.fields import Field, FieldKind, InputError
from engine.core.messages import say
from engine.core.rule_change import adjusted
from server.lab.address import Address
from server.lab.download import FORMATS, chart_download
from server.web.pages import WAS, from_htmx, note_adjustment

DOWNLOAD = Field("download", say("The download"), kind=FieldKind.CHOICE, choices=FORMATS)


def read_controls(controls: Mapping[Field, Any]) -> tuple[dict[str, Any], InputError | None]:
    """Each control's value. One that is blank or cannot be read takes its first value, and the fault is returned.

    After a change of rules that is no fault, but an adjustment.
    """
    values = {}
    fault = None
    for field, first in controls.items():
        text = request.args.get(field.name, "")
        try:
            values[field.name] = field.read(text) if text.strip() else first
        except InputError as error:
            values[field.name] = first
            if WAS in request.args:
                note_adjustment(adjusted(field, text, first))
            else:
                fault = fault or error
    return values, fault


def reply(
    template: str, address: Address, charts: Sequence[Chart], error: InputError | None = None, **context: Any
) -> Response:
    """The page, or the chart that the address asks to download. `error` is shown by its field."""
    downloading = DOWNLOAD.name in request.args and charts
    if error and (from_htmx() or downloading):
        raise error
    if downloading:
        chart = charts[Field("chart", say("The chart"), 1, len(charts)).read(request.args.get("chart", "1")) - 1]
        return chart_download(chart, address.setup, DOWNLOAD.read(request.args[DOWNLOAD.name]))
    typed = request.args if error else {}
    page = render_template(
        template, setup=address.setup, address=address, charts=charts, error=error, typed=typed, **context
    )
    response = make_response(page, 422 if error else 200)
    if from_htmx() and _belongs_in_history(address.url()):
        response.headers["HX-Push-Url"] = address.url()
    return response


def _belongs_in_history(url: str) -> bool:
    """A drag sends a request for every step, and Enter sends two: one for the change and one for the form."""
    shown = request.headers.get("HX-Current-URL", "").partition("?")[2]
    return request.headers.get("HX-Trigger") != "dragging" and parse_qsl(shown) != parse_qsl(urlsplit(url).query)
