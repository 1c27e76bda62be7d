"""Named inputs with their ranges, and the one place where typed numbers are read."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any

from .language import CURRENCIES, DOLLAR
from .messages import Figure, listed, say

LONGEST_NUMBER = 40
LONGEST_TEXT = 200
_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "。": ".", "٫": ".", "·": ".", "’": "'", "٪": "%"})
_SIGN = "|".join(re.escape(sign) for sign in sorted(CURRENCIES, key=len, reverse=True))
_CURRENCY = re.compile(rf"^(?:{_SIGN})|(?:{_SIGN})$", re.IGNORECASE)
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?")
_THOUSANDS = re.compile(r"\+?[1-9]\d{0,2}([ ,.'_])\d{3}(\1\d{3})*")


class FieldKind(StrEnum):
    WHOLE = "whole"
    MONEY = "money"
    CHANCE = "chance"
    CHOICE = "choice"


class InputError(ValueError):
    """Something a person typed cannot be used. The message names what is allowed."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field
        self.message = message


@dataclass(frozen=True)
class Field:
    """One input: a rule, a part of a position, a bet. `label` reads as the subject of a sentence."""

    name: str
    label: str
    low: float = 0
    high: float = 1
    kind: FieldKind = FieldKind.WHOLE
    choices: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    """What people read for each of `choices`, where that is not the choice itself."""

    @property
    def allowed(self) -> str:
        """What may be typed, as a phrase: "a whole number from 2 to 10"."""
        if self.kind == FieldKind.CHOICE:
            return listed(self.choices, "or")
        low, high = (Figure(f"{self._unit}{end:,.10g}") for end in (self.low, self.high))
        if self.kind == FieldKind.MONEY:
            return say("an amount from {low} to {high}", low=low, high=high)
        if self.kind == FieldKind.CHANCE:
            examples = listed([Figure("0.55"), Figure("55%")], "or")
            return say("a number from {low} to {high}, such as {examples}", low=low, high=high, examples=examples)
        return low if low == high else say("a whole number from {low} to {high}", low=low, high=high)

    def show(self, value: object) -> str:
        """A value of this field, for reading."""
        if self.kind == FieldKind.CHOICE:
            return dict(zip(self.choices, self.labels, strict=False)).get(str(value), str(value))
        return Figure(f"{self._unit}{value:.15g}" if isinstance(value, float) else f"{self._unit}{value}")

    def refusal(self) -> InputError:
        return InputError(self.name, say("{label} must be {allowed}.", label=self.label, allowed=self.allowed))

    def read(self, text: str) -> Any:
        """The int, float or choice that `text` spells."""
        if len(text) > LONGEST_TEXT:
            raise self.refusal()
        typed = _tidy(text)
        if self.kind == FieldKind.CHOICE:
            if typed not in self.choices:
                raise self.refusal()
            return typed
        number = self._number(typed)
        if number is None or not self.low <= float(number) <= self.high:
            raise self.refusal()
        if self.kind != FieldKind.WHOLE:
            # Twelve decimals survive a URL unchanged. Adding zero turns −0 into 0.
            return (round(float(number), 12) if self.kind == FieldKind.MONEY else float(number)) + 0.0
        if number != number.to_integral_value():
            raise self.refusal()
        return int(number)

    def within(self, low: float, high: float) -> "Field":
        return replace(self, low=low, high=high)

    @property
    def _unit(self) -> str:
        return DOLLAR if self.kind == FieldKind.MONEY else ""

    def _number(self, typed: str) -> Decimal | None:
        if len(typed) > LONGEST_NUMBER:
            return None
        divisor = 1
        if self.kind == FieldKind.MONEY:
            typed = without_currency(typed)
        if self.kind == FieldKind.CHANCE and typed.endswith("%"):
            typed, divisor = typed[:-1].strip(), 100
        typed = re.sub(r"^([+-]) ", r"\1", typed)
        # "1,000" is a thousand, never one. "1.000" is a thousand only where a thousand could be meant.
        if self.kind == FieldKind.WHOLE and _THOUSANDS.fullmatch(typed) and ("." not in typed or self.high >= 1000):
            typed = re.sub(r"\D", "", typed)
        typed = typed.replace(",", ".")
        return Decimal(typed) / divisor if _PLAIN.fullmatch(typed) else None


def read_fields(fields: Iterable[Field], typed: Mapping[str, str]) -> dict[str, Any]:
    """The fields that were filled in. Blank ones are left out, so that they take their defaults."""
    return {field.name: field.read(typed[field.name]) for field in fields if typed.get(field.name, "").strip()}


def without_currency(typed: str) -> str:
    """Any class's sign may come before or after an amount."""
    return _CURRENCY.sub("", typed).strip()


def _tidy(text: str) -> str:
    """Plain lower-case characters with single spaces. Superscripts stay, so that 2² is not read as 22."""
    plain = (
        char if unicodedata.category(char) == "No" else unicodedata.normalize("NFKC", char)
        for char in text
        if unicodedata.category(char) != "Cf"
    )
    return " ".join("".join(plain).translate(_LOOKALIKES).lower().split())
