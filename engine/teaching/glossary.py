"""The few technical words that the lessons and the lab use, each with the sentence that explains it."""

from typing import NamedTuple

from ..core.messages import say


class Term(NamedTuple):
    word: str
    meaning: str


CUTOFF = Term(say("cutoff"), say("Your cutoff is the lowest number that you keep."))
EQUILIBRIUM = Term(say("equilibrium"), say("An equilibrium is a plan that nobody can beat while the others follow it."))
LOGIT = Term(say("logit"), say("Logit is the name of the plan that Lottie plays."))
TERMS = (CUTOFF, EQUILIBRIUM, LOGIT)
