"""Named inputs with their ranges, and the one place where typed numbers are read."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal

LONGEST_NUMBER = 40
LONGEST_TEXT = 200
_LOOKALIKES = str.maketrans({"−": "-", "–": "-", "。": ".", "٫": ".", "·": ".", "’": "'", "٪": "%"})
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?")
_THOUSANDS = re.compile(r"\+?[1-9]\d{0,2}([ ,.'_])\d{3}(\1\d{3})*")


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
    kind: Literal["whole", "money", "chance", "choice"] = "whole"
    choices: tuple[str, ...] = ()

    @property
    def allowed(self) -> str:
        low, high = f"{self.low:,.10g}", f"{self.high:,.10g}"
        return {
            "whole": f"a whole number from {low} to {high}" if low != high else low,
            "money": f"an amount from ${low} to ${high}",
            "chance": f"a number from {low} to {high}, such as 0.55 or 55%",
            "choice": " or ".join(self.choices),
        }[self.kind]

    def read(self, text: str) -> Any:
        """The int, float or choice that `text` spells."""
        if len(text) > LONGEST_TEXT:
            raise self.refusal()
        typed = _tidy(text)
        if self.kind == "choice":
            if typed not in self.choices:
                raise self.refusal()
            return typed
        number = self._number(typed)
        if number is None or not self.low <= float(number) <= self.high:
            raise self.refusal()
        if self.kind != "whole":
            # Twelve decimals survive a URL unchanged. Adding zero turns −0 into 0.
            return (round(float(number), 12) if self.kind == "money" else float(number)) + 0.0
        if number != number.to_integral_value():
            raise self.refusal()
        return int(number)

    def show(self, value: object) -> str:
        text = f"{value:.15g}" if isinstance(value, float) else str(value)
        return f"${text}" if self.kind == "money" else text

    def within(self, low: float, high: float) -> "Field":
        return replace(self, low=low, high=high)

    def refusal(self) -> InputError:
        return InputError(self.name, f"{self.label} must be {self.allowed}.")

    def _number(self, typed: str) -> Decimal | None:
        if len(typed) > LONGEST_NUMBER:
            return None
        divisor = 1
        if self.kind == "money":
            typed = typed.removeprefix("$").removesuffix("$").strip()
        if self.kind == "chance" and typed.endswith("%"):
            typed, divisor = typed[:-1].strip(), 100
        typed = re.sub(r"^([+-]) ", r"\1", typed)
        # "1,000" is a thousand, never one. "1.000" is a thousand only where a thousand could be meant.
        if self.kind == "whole" and _THOUSANDS.fullmatch(typed) and ("." not in typed or self.high >= 1000):
            typed = re.sub(r"\D", "", typed)
        typed = typed.replace(",", ".")
        return Decimal(typed) / divisor if _PLAIN.fullmatch(typed) else None


def read_fields(fields: Iterable[Field], typed: Mapping[str, str]) -> dict[str, Any]:
    """The fields that were filled in. Blank ones are left out, so that they take their defaults."""
    return {field.name: field.read(typed[field.name]) for field in fields if typed.get(field.name, "").strip()}


def _tidy(text: str) -> str:
    """Plain lower-case characters with single spaces. Superscripts stay, so that 2² is not read as 22."""
    plain = (
        char if unicodedata.category(char) == "No" else unicodedata.normalize("NFKC", char)
        for char in text
        if unicodedata.category(char) != "Cf"
    )
    return " ".join("".join(plain).translate(_LOOKALIKES).lower().split())
