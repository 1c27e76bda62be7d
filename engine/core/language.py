"""A language: its catalogue of sentences, and its way of writing figures and lists."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from gettext import NullTranslations
from typing import Literal

from babel import Locale
from babel.lists import format_list
from babel.numbers import NumberPattern, get_decimal_symbol, get_group_symbol

DOLLAR = "$"
"""It stands for money in every figure, until that is shown."""
CURRENCIES = (DOLLAR, "€", "£", "CHF", "kr", "zł", "¥", "₹", "R$", "S/", "Q", "Bs", "DH", "FCFA", "R")

_FIGURE = re.compile(r"(?P<money>\$)?(?P<digits>\d+(,\d{3})*(\.\d+)?)(?P<percent>%)?")
_DECIMAL_COMMA = re.compile(r"\d,\d")
_THOUSANDS_WITH_POINTS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(\.\d{3})+(?![\d.])")
_LONE_COMMA = re.compile(r"(?<![\d.,])(\d*),(\d+)(?![\d.,])")
_LIST_STYLES: dict[str, Literal["standard", "or"]] = {"and": "standard", "or": "or"}


@dataclass(frozen=True, eq=False)
class Language:
    """`code` is a language tag, such as "de", and `name` is its own name for itself.

    A sentence that `catalogue` lacks stays in English.
    """

    code: str
    catalogue: NullTranslations = field(default_factory=NullTranslations)
    name: str = ""
    currency: str = DOLLAR

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.code, sep="-")

    @cached_property
    def decimal_mark(self) -> str:
        return get_decimal_symbol(self.locale)

    def with_currency(self, sign: str) -> "Language":
        """The same object each time, as caches of text are keyed by it."""
        return self if sign == self.currency else _with_currency(self, sign)

    def in_english(self, typed: str) -> str:
        """The way back from `figures`, for the separators of a typed number.

        >>> [Language("de").in_english(typed) for typed in ("3,125", "1.000", "1.234,5", "3.5", "0.618")]
        ['3.125', '1000', '1234.5', '3.5', '0.618']
        """
        if self.decimal_mark == ".":
            return typed
        if get_group_symbol(self.locale) == ".":
            typed = _THOUSANDS_WITH_POINTS.sub(lambda found: found[0].replace(".", ""), typed)
        return _LONE_COMMA.sub(r"\1.\2", typed)

    def figures(self, notation: str) -> str:
        """Rewrites figures from English notation, digit for digit.

        >>> Language("de").figures("−$1,234.50").split()
        ['−1.234,50', '$']
        """
        return _FIGURE.sub(self._figure, notation)

    def listed(self, items: Sequence[str], joiner: str) -> str:
        """Joins items with this language's "and" or "or", or else with commas. Semicolons keep decimal commas apart.

        >>> Language("de").listed(["0,5", "0,6", "0,7"], "and"), Language("de").listed(["5", "6", "7"], "or")
        ('0,5; 0,6 und 0,7', '5, 6 oder 7')
        """
        has_decimals = self.decimal_mark == "," and any(map(_DECIMAL_COMMA.search, items))
        semicolon = "\N{NO-BREAK SPACE}; " if self.locale.language == "fr" else "; "
        if joiner not in _LIST_STYLES:
            has_numbers = self.decimal_mark == "," and any(item[:1].isdigit() for item in items)
            return (semicolon if has_decimals or has_numbers else ", ").join(items)
        if has_decimals and len(items) > 2:
            items = [semicolon.join(items[:-1]), items[-1]]
        return format_list(items, _LIST_STYLES[joiner], self.locale)

    @cached_property
    def _separators(self) -> dict[int, str]:
        return str.maketrans({".": self.decimal_mark, ",": get_group_symbol(self.locale)})

    def _figure(self, found: re.Match[str]) -> str:
        digits = found["digits"].translate(self._separators)
        if found["money"]:
            return _dressed(digits, self.locale.currency_formats["standard"]).replace("¤", self.currency)
        return _dressed(digits, self.locale.percent_formats[None]) if found["percent"] else digits


class _English(Language):
    """Text is made in English, so only a currency sign needs rewriting, and no locale is loaded."""

    decimal_mark = "."

    def figures(self, notation: str) -> str:
        if self.currency == DOLLAR:
            return notation
        return notation.replace(DOLLAR, self.currency + "\N{NO-BREAK SPACE}" * self.currency.isalpha())

    def listed(self, items: Sequence[str], joiner: str) -> str:
        if joiner == "," or len(items) < 2:
            return ", ".join(items)
        return f"{', '.join(items[:-1])} {joiner} {items[-1]}"


@lru_cache(maxsize=256)
def _with_currency(language: Language, sign: str) -> Language:
    return replace(language, currency=sign)


def _dressed(digits: str, pattern: NumberPattern) -> str:
    return f"{pattern.prefix[0]}{digits}{pattern.suffix[0]}"


ENGLISH = _English("en", name="English")
