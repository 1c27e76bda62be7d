"""Any number, read as people type it."""

import re
import unicodedata
from fractions import Fraction

from ..core.fields import LONGEST_NUMBER, Field, FieldKind, InputError, without_currency

LARGEST = 10**12
_DECIMAL = Field("", "", 0, LARGEST, FieldKind.MONEY)
_GROUPED = re.compile(r"(?P<whole>[1-9]\d{0,2}(?P<mark>[ ,.'])\d{3}((?P=mark)\d{3})*)(?P<rest>(?!(?P=mark))[.,]\d+)?")
_FRACTION = re.compile(r"((?P<whole>\d+) )?(?P<above>[^/ ]+) ?/ ?(?P<below>[^/ ]+)")
_SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/", "’": "'", "٪": "%"})


def read_number(typed: str) -> Fraction | None:
    """None if it is not a number. As in English, "1,000" is a thousand, and "1.000" is one.

    >>> [str(read_number(typed)) for typed in ("3,5", "7/2", "3½", "40%", "-$1,200.50", "1/0")]
    ['7/2', '7/2', '7/2', '2/5', '-2401/2', 'None']
    """
    if len(typed) > LONGEST_NUMBER:
        return None
    text = without_currency(_plain(typed))
    scale = Fraction(1, 100) if text.endswith("%") else Fraction(1)
    sign = -1 if text.startswith("-") else 1
    try:
        size = _unsigned(without_currency(text.removeprefix("-").removesuffix("%").strip()))
    except (InputError, ZeroDivisionError):
        return None
    return sign * scale * size if size <= LARGEST else None


def is_percentage(typed: str) -> bool:
    return _plain(typed).endswith("%")


def _plain(typed: str) -> str:
    """With "3½" as "3 1/2". Superscripts stay, so that 2² is not read as 22."""
    spelled = (
        " " + unicodedata.normalize("NFKC", char) if "FRACTION" in unicodedata.decomposition(char).upper() else char
        for char in typed.replace("％", "%")
    )
    return " ".join("".join(spelled).translate(_SIGNS).split())


def _unsigned(text: str) -> Fraction:
    if parts := _FRACTION.fullmatch(text):
        return int(parts["whole"] or 0) + _decimal(parts["above"]) / _decimal(parts["below"])
    return _decimal(text)


def _decimal(text: str) -> Fraction:
    grouped = _GROUPED.fullmatch(text)
    if grouped and (grouped["mark"] != "." or grouped["rest"] or text.count(".") > 1):
        text = grouped["whole"].replace(grouped["mark"], "") + (grouped["rest"] or "")
    return Fraction(str(_DECIMAL.read(text)))
