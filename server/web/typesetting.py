"""Keeps a sign on the same line as its amount.

Browsers may break a line between "−" and "$", and no style forbids that one break. An invisible joiner would, but it
would travel with the figure when it is copied. So each such amount is wrapped in an element that does not wrap.
"""

import re

from flask import Response

_TAKES_NO_MARKUP = r"<(svg|math|title|option|textarea|bdi)\b[^<]*(?:<(?!/\1>)[^<]*)*</\1>"
_OUTSIDE_A_TAG = r"(?![^<>]*>)"
_AMOUNT = rf"\$\d[\d,.]*[:;?)]?{_OUTSIDE_A_TAG}"
# Each choice begins with a fixed character, which lets the search skip quickly over the rest of the page.
_SIGNED_AMOUNT = re.compile(rf"{_TAKES_NO_MARKUP}|−{_AMOUNT}|\+{_AMOUNT}")


def keep_amounts_whole(response: Response) -> Response:
    if response.mimetype == "text/html":
        html = response.get_data(as_text=True)
        if "−$" in html or "+$" in html:
            response.set_data(_SIGNED_AMOUNT.sub(_wrapped, html))
    return response


def _wrapped(match: re.Match[str]) -> str:
    return match[0] if match[1] else f'<span class="whole">{match[0]}</span>'
