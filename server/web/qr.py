"""A link as a QR code."""

from functools import lru_cache

import segno
from markupsafe import Markup

from server.web.languages import shown

QUIET_ZONE = 4  # The blank margin, in modules, that the QR standard asks for.


def qr_code(link: str, label: str) -> Markup:
    """An inline picture, which a screen reader calls `label`."""
    return _picture(link).replace(Markup("<svg"), Markup('<svg role="img" aria-label="{}"').format(shown(label)), 1)


@lru_cache(maxsize=64)
def _picture(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, svgclass="qr", lineclass=None, light="#fff", border=QUIET_ZONE))
