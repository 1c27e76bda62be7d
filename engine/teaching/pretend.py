"""A pretend student: one rule of thumb for each game, a few slips, and guesses of the kind that a class makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from ..core.fields import FieldKind
from ..core.messages import say
from ..core.rules import Action
from ..core.setup import Setup
from ..core.strategies import EQUILIBRIUM
from .lesson import Choice, Number
from .own_question import OwnQuestion, QuestionKind
from .protocol import Teaching

SLIPS = 0.05
DILIGENCE = 0.85
PERSUADED = 0.35
"""The chance, with each new vote, that the argument has won someone over."""
_MISJUDGEMENTS = (Fraction(1, 2), Fraction(4, 5), Fraction(6, 7), Fraction(8, 7), Fraction(5, 4), Fraction(3, 2))
_REASONS = (
    say("It just felt right."),
    say("I worked out the average, and compared the two."),
    say("I did not want to risk what I had."),
    say("I had been unlucky, so I was due a good one."),
    say("It depends on what the others do."),
    say("I started from the end and worked backwards."),
    say("No idea, sorry."),
)


@dataclass(frozen=True)
class Pretender:
    """The same `seed` has the same habits. An `occasion` names one decision, and always gets the same answer."""

    seed: str

    @property
    def ability(self) -> float:
        """From 0 to 1."""
        return self._random("ability").random()

    def rule_of_thumb(self, setup: Setup) -> str:
        """The game's most tempting rule, or one of its characters, or a threshold of their own. Never the solver's."""
        game = setup.game
        teaching = setup.game_as(Teaching)
        random = self._random(game.key)
        known = [name for name in (*game.roster(), *teaching.guests()) if name not in game.solved]
        tempting = teaching.lab().first_try()
        dial = game.dial()
        style = random.random()
        if tempting and style < 0.3:
            return tempting
        if dial and style < 0.88:
            value = dial.low + (dial.high - dial.low) * random.triangular(0.3, 0.95, 0.6)
            return f"{dial.name}-{round(value, 2) if dial.kind == FieldKind.CHANCE else round(value)}"
        return random.choice(known or game.roster())

    def action(
        self, setup: Setup, view: Any, occasion: str, arguments_heard: int = 0, offered: Sequence[Action] = ()
    ) -> Action:
        """Where only some actions are `offered` and their own is not among them, they guess."""
        random = self._random(occasion)
        allowed = offered or setup.game.actions(view)
        sees_it = self.ability > 0.85 * (1 - PERSUADED) ** arguments_heard
        chances = setup.game.strategy(EQUILIBRIUM if sees_it else self.rule_of_thumb(setup))(view)
        wanted = random.choices(list(chances), list(chances.values()))[0]
        return wanted if wanted in allowed and random.random() >= SLIPS else random.choice(allowed)

    def first_try(self, question: Choice | Number, occasion: str) -> str:
        """At a step of a lesson."""
        random = self._random(occasion)
        if self._knows(occasion):
            return question.answer
        if isinstance(question, Choice):
            return random.choice(list(question.options))
        field = question.field
        guess = question.read(question.answer) * float(random.choice(_MISJUDGEMENTS))
        rounded = round(guess, 0 if field.kind == FieldKind.WHOLE else 2)
        return f"{min(max(rounded, field.low), field.high):.10g}"

    def does_homework(self, occasion: str) -> bool:
        return self._random(occasion).random() < DILIGENCE

    def reply(self, question: OwnQuestion, occasion: str) -> str:
        """As it would be typed."""
        random = self._random(occasion)
        if question.kind == QuestionKind.WHY:
            return random.choice(_REASONS)
        if question.answer and self._knows(occasion):
            return (
                question.show_reply(question.answer) if question.kind == QuestionKind.NUMBER else str(question.answer)
            )
        if question.kind == QuestionKind.CHOICE:
            letters = list(question.lettered)
            appeal = Random(str(question.prompt)).sample(range(1, len(letters) + 1), len(letters))
            return random.choices(letters, appeal)[0]
        if not question.answer:
            return str(round(random.triangular(1, 10)))
        guess = (question.value_of(question.answer) or 1) * random.choice(_MISJUDGEMENTS)
        return f"{_rounded(100 * guess)}%" if question.in_percent else _rounded(guess)

    def seconds_to_begin(self, occasion: str) -> float:
        return self._random(f"pace {occasion}").triangular(0.5, 6, 2)

    def _knows(self, occasion: str) -> bool:
        return self._random(f"knows {occasion}").random() < 0.15 + 0.6 * self.ability

    def _random(self, label: str) -> Random:
        return Random(f"{self.seed} {label}")


def _rounded(guess: Fraction) -> str:
    """People guess to about two figures."""
    return str(round(guess)) if abs(guess) >= 10 else f"{float(guess):.2g}"
