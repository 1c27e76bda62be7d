"""A language: its catalogue of sentences, and its way of writing figures and lists."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from gettext import NullTranslations
from typing import Literal

from babel import Locale
from babel.lists import format_list
from babel.numbers import NumberPattern, get_decimal_symbol, get_group_symbol

_FIGURE = re.compile(r"(?P<money>\$)?(?P<digits>\d+(,\d{3})*(\.\d+)?)(?P<percent>%)?")
_LIST_STYLES: dict[str, Literal["standard", "or"]] = {"and": "standard", "or": "or"}


@dataclass(frozen=True, eq=False)
class Language:
    """`code` is a language tag, such as "de". A sentence that `catalogue` lacks stays in English."""

    code: str
    catalogue: NullTranslations = field(default_factory=NullTranslations)

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.code, sep="-")

    def figures(self, notation: str) -> str:
        """Rewrites figures from English notation, digit for digit.

        >>> Language("de").figures("−$1,234.50").split()
        ['−1.234,50', '$']
        """
        return _FIGURE.sub(self._figure, notation)

    def listed(self, items: Sequence[str], joiner: str) -> str:
        """Joins items with this language's "and" or "or", or else with commas."""
        if joiner in _LIST_STYLES:
            return format_list(items, _LIST_STYLES[joiner], self.locale)
        return ("; " if get_decimal_symbol(self.locale) == "," else ", ").join(items)

    @cached_property
    def _separators(self) -> dict[int, str]:
        return str.maketrans({".": get_decimal_symbol(self.locale), ",": get_group_symbol(self.locale)})

    def _figure(self, found: re.Match[str]) -> str:
        digits = found["digits"].translate(self._separators)
        if found["money"]:
            return _dressed(digits, self.locale.currency_formats["standard"]).replace("¤", "$")
        return _dressed(digits, self.locale.percent_formats[None]) if found["percent"] else digits


class _English(Language):
    """Text is made in English, so nothing needs rewriting, and no locale is loaded."""

    def figures(self, notation: str) -> str:
        return notation

    def listed(self, items: Sequence[str], joiner: str) -> str:
        if joiner == "," or len(items) < 2:
            return ", ".join(items)
        return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


def _dressed(digits: str, pattern: NumberPattern) -> str:
    return f"{pattern.prefix[0]}{digits}{pattern.suffix[0]}"


ENGLISH = _English("en")
