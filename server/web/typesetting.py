"""Last touches to a page: names are marked, and a sign is kept on the same line as its amount.

Browsers may break a line between "−" and "$", and no style forbids that one break. An invisible joiner would, but it
would travel with the figure when it is copied. So each such amount is wrapped in an element that does not wrap.
"""

import re

from flask import Response

from engine.core.language import CURRENCIES
from server.web.languages import NAME_BEGINS, NAME_ENDS, language

_TAKES_NO_MARKUP = r"<(svg|math|title|option|textarea|bdi)\b[^<]*(?:<(?!/\1>)[^<]*)*</\1>"
_OUTSIDE_A_TAG = r"(?![^<>]*>)"
_SIGN = "|".join(re.escape(sign) for sign in CURRENCIES)
_AMOUNT = rf"(?:{_SIGN})\xa0?\d[\d,.]*[:;?)]?{_OUTSIDE_A_TAG}"
# Each choice begins with a fixed character, which lets the search skip quickly over the rest of the page.
_SIGNED_AMOUNT = re.compile(rf"{_TAKES_NO_MARKUP}|−{_AMOUNT}|\+{_AMOUNT}")
_NAME = re.compile(rf"{_TAKES_NO_MARKUP}|{NAME_BEGINS}[^<>{NAME_BEGINS}{NAME_ENDS}]*{NAME_ENDS}{_OUTSIDE_A_TAG}")


def typeset(response: Response) -> Response:
    if response.mimetype == "text/html":
        html = response.get_data(as_text=True)
        if NAME_BEGINS in html:
            html = _NAME.sub(_marked, html).replace(NAME_BEGINS, "").replace(NAME_ENDS, "")
            response.set_data(html)
        sign = language().currency
        if f"−{sign}" in html or f"+{sign}" in html:
            response.set_data(_SIGNED_AMOUNT.sub(_wrapped, html))
    return response


def _marked(match: re.Match[str]) -> str:
    return match[0] if match[1] else f'<bdi translate="no">{match[0]}</bdi>'


def _wrapped(match: re.Match[str]) -> str:
    return match[0] if match[1] else f'<span class="whole">{match[0]}</span>'
