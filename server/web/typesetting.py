"""Keeps a sign on the same line as its amount.

Browsers may break a line between "−" and "$", and no style forbids that one break. An invisible joiner would, but it
would travel with the figure when it is copied. So each such amount is wrapped in an element that does not wrap.
"""

import re

from flask import Response

_TAKES_NO_MARKUP = r"<(svg|math|title|option|textarea|bdi)\b.*?</\1>"
_OUTSIDE_A_TAG = r"(?![^<>]*>)"
_SIGNED_AMOUNT = re.compile(rf"{_TAKES_NO_MARKUP}|(?P<amount>[−+]\$\d[\d,.]*[:;?)]?){_OUTSIDE_A_TAG}", re.DOTALL)


def keep_amounts_whole(response: Response) -> Response:
    if response.mimetype == "text/html":
        html = response.get_data(as_text=True)
        if "−$" in html or "+$" in html:
            response.set_data(_SIGNED_AMOUNT.sub(_wrapped, html))
    return response


def _wrapped(match: re.Match[str]) -> str:
    return f'<span class="whole">{match["amount"]}</span>' if match["amount"] else match[0]
