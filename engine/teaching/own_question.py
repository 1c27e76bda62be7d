"""A question in a teacher's own words: for a number, a choice or a reason. It belongs to no game.

>>> question = OwnQuestion(QuestionKind.NUMBER, "What is one roll of a die worth?", answer="3.5")
>>> question.is_right(question.read_reply(" 7/2 ")), question.is_right("3")
(True, False)
"""

import math
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

from ..core.fields import InputError
from ..core.language import ENGLISH, Language
from ..core.messages import Figure, Text, listed, pack, say, unpack
from .typed_numbers import is_percentage, read_number

LETTERS = tuple("ABCDEFGH")
LONGEST_PROMPT = 400
LONGEST_CHOICE = 120
LONGEST_REASON = 200
NOT_A_NUMBER = say("Type a number, such as {examples}.", examples=listed(map(Figure, ("3.5", "7/2", "40%")), "or"))
_NUMBERS = ("answer", "tolerance")
_TEXTS = ("prompt", "answer", "tolerance", "explanation")


class QuestionKind(StrEnum):
    NUMBER = "number"
    CHOICE = "choice"
    WHY = "why"


@dataclass(frozen=True)
class OwnQuestion:
    """Making one that cannot be asked raises InputError.

    `answer` may be empty. It is a number as typed in English, or the letter of the right choice.
    A number is right within `tolerance` of it. `explanation` is shown with the answer.
    """

    kind: QuestionKind
    prompt: str
    choices: tuple[str, ...] = ()
    answer: str = ""
    tolerance: str = ""
    explanation: str = ""

    def __post_init__(self) -> None:
        if not self.prompt:
            raise InputError("prompt", say("Write the question."))
        _check_length("prompt", self.prompt, LONGEST_PROMPT)
        _check_length("explanation", self.explanation, LONGEST_PROMPT)
        if self.kind == QuestionKind.NUMBER:
            self._check_number()
        if self.kind == QuestionKind.CHOICE:
            self._check_choices()

    @staticmethod
    def read(form: Mapping[str, str], prefix: str = "", language: Language = ENGLISH) -> "OwnQuestion":
        """From a form whose names begin with `prefix`. Fields that its kind has no use for are ignored."""
        typed = {name: _tidy(form.get(prefix + name, "")) for name in _TEXTS}
        kind = _read_kind(form.get(prefix + "question_kind", ""))
        if kind == QuestionKind.NUMBER:
            numbers = {name: _in_english(form.get(prefix + name, ""), language) for name in _NUMBERS}
            return OwnQuestion(kind, choices=(), **(typed | numbers))
        if kind == QuestionKind.WHY:
            return OwnQuestion(kind, typed["prompt"], explanation=typed["explanation"])
        choices = tuple(filter(None, map(_tidy, form.get(prefix + "choices", "").splitlines())))
        return OwnQuestion(kind, typed["prompt"], choices, typed["answer"].upper(), explanation=typed["explanation"])

    @property
    def form(self) -> dict[str, str]:
        """The way back from `read`."""
        texts = {name: getattr(self, name) for name in _TEXTS}
        if self.kind == QuestionKind.NUMBER:
            texts |= {name: self.show_reply(texts[name]) for name in _NUMBERS}
        return {"question_kind": self.kind.value, "choices": "\n".join(self.choices), **texts}

    def to_json(self) -> dict[str, Any]:
        """Plain text, for a file."""
        texts = {name: str(getattr(self, name)) for name in _TEXTS}
        return {"kind": self.kind.value, "choices": list(map(str, self.choices)), **texts}

    @staticmethod
    def from_json(record: object) -> "OwnQuestion":
        """From anyone's file: its text stays text."""
        if isinstance(record, dict) and isinstance(choices := record.get("choices", []), list):
            typed = {name: record.get(name, "") for name in _TEXTS} | {"question_kind": record.get("kind", "")}
            if all(isinstance(text, str) for text in (*typed.values(), *choices)):
                return OwnQuestion.read(typed | {"choices": "\n".join(map(_tidy, choices))})
        raise InputError("prompt", say("Each part of a question must be text, and its choices a list."))

    def pack(self) -> dict[str, Any]:
        """JSON for the database, in which a built-in question can still be put into any language."""
        texts = {name: pack(getattr(self, name)) for name in _TEXTS}
        return {"kind": self.kind.value, "choices": list(map(pack, self.choices)), **texts}

    @staticmethod
    def unpack(record: Mapping[str, Any]) -> "OwnQuestion":
        texts = {name: unpack(record[name]) for name in _TEXTS}
        return OwnQuestion(QuestionKind(record["kind"]), choices=tuple(map(unpack, record["choices"])), **texts)

    @property
    def lettered(self) -> dict[str, str]:
        """The choices, by letter."""
        return dict(zip(LETTERS, self.choices, strict=False))

    @property
    def in_percent(self) -> bool:
        return is_percentage(self.answer)

    def read_reply(self, typed: str, language: Language = ENGLISH) -> str:
        """What a student sent, as it is to be stored. Raises InputError."""
        reply = _in_english(typed, language) if self.kind == QuestionKind.NUMBER else _tidy(typed)
        if self.kind == QuestionKind.NUMBER and read_number(reply) is None:
            raise InputError("reply", NOT_A_NUMBER)
        if self.kind == QuestionKind.CHOICE and reply not in self.lettered:
            raise InputError("reply", say("Choose one of the answers."))
        if not reply:
            raise InputError("reply", say("Write a few words first."))
        _check_length("reply", reply, LONGEST_REASON)
        return reply

    def show_reply(self, reply: str) -> str:
        """A stored reply, the answer or its margin, for reading."""
        if self.kind == QuestionKind.NUMBER and not isinstance(reply, Text):
            return Figure(reply)
        return self.lettered.get(reply, reply)

    def value_of(self, reply: str) -> Fraction:
        """A stored number. Where the answer is a percentage, a bare 40 means 40%."""
        value = read_number(reply) or Fraction(0)
        return value / 100 if self.in_percent and not is_percentage(reply) and abs(value) > 1 else value

    def is_right(self, reply: str) -> bool | None:
        """None if the question has no right answer."""
        if not self.answer:
            return None
        if self.kind != QuestionKind.NUMBER:
            return reply == self.answer
        return abs(self.value_of(reply) - self.value_of(self.answer)) <= self._margin

    @property
    def _margin(self) -> Fraction:
        """With no tolerance, an answer that is not whole may be rounded: to three figures, and two decimals."""
        if self.tolerance:
            return read_number(self.tolerance) or Fraction(0)
        answer = self.value_of(self.answer)
        if answer.denominator == 1:
            return Fraction(0)
        return Fraction(10) ** min(0, math.floor(math.log10(abs(answer)))) / 200

    def _check_number(self) -> None:
        if self.answer and read_number(self.answer) is None:
            raise InputError("answer", NOT_A_NUMBER)
        if not self.tolerance:
            return
        if not self.answer:
            raise InputError("answer", say("A margin needs an answer. Type one, or clear the margin."))
        margin = read_number(self.tolerance)
        if margin is None or margin < 0 or is_percentage(self.tolerance) != self.in_percent:
            message = say("The margin must be 0 or more. It needs a % sign if the answer has one, and only then.")
            raise InputError("tolerance", message)

    def _check_choices(self) -> None:
        if not 2 <= len(set(self.choices)) == len(self.choices) <= len(LETTERS):
            raise InputError(
                "choices", say("Write 2 to {most} different choices, one on each line.", most=len(LETTERS))
            )
        for choice in self.choices:
            _check_length("choices", choice, LONGEST_CHOICE)
        if self.answer and self.answer not in self.lettered:
            message = say("The right choice must be {letters}, or left empty.", letters=listed(self.lettered, "or"))
            raise InputError("answer", message)


def _read_kind(typed: str) -> QuestionKind:
    if typed not in tuple(QuestionKind):
        message = say("A question's kind must be {kinds}.", kinds=listed(QuestionKind, "or"))
        raise InputError("question_kind", message)
    return QuestionKind(typed)


def _check_length(field: str, text: str, most: int) -> None:
    if len(text) > most:
        message = say("That is too long: {length} characters, where {most} fit.", length=len(text), most=most)
        raise InputError(field, message)


def _in_english(typed: str, language: Language) -> str:
    """A figure that nobody has typed is in English already."""
    return _tidy(typed) if isinstance(typed, Text) else language.in_english(_tidy(typed))


def _tidy(typed: str) -> str:
    """One line, without control characters."""
    return " ".join("".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in typed).split())
