"""A game's answer as something to find by playing: the question that is put to a newcomer, and the reveal."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..coaching.accuracy import Score
from ..coaching.record import Decision
from ..core.chart import Chart
from ..core.fields import Field
from ..core.messages import say
from ..core.setup import Setup

# A player is asked after a few choices that tested them, or else after many that did not.
FEW_CHOICES = 5
TESTING_WEIGHT = 0.6
MANY_CHOICES = 12
PLENTY_OF_CHOICES = 60
"""After this many in a game, a player is no newcomer to it."""


@dataclass(frozen=True)
class Question:
    """`prompt` says exactly what `title` asks."""

    title: str
    prompt: str
    field: Field


@dataclass(frozen=True)
class Reveal:
    """`figures` has the guess, the player's own play and the answer, each under its label, as far as they are known."""

    figures: Sequence[tuple[str, str]]
    words: str
    chart: Chart


class Discovery(ABC):
    """Until a player has guessed or asked, the coach keeps the general rule to itself."""

    lesson_step: str
    """The step of the lesson that arrives at the answer. Whoever has settled it is no newcomer."""

    @abstractmethod
    def question(self, setup: Setup) -> Question:
        """What to ask of someone who plays this setup."""

    @abstractmethod
    def reveal(self, setup: Setup, guess: float | None, decisions: Sequence[Decision]) -> Reveal:
        """The answer, beside the guess and the player's decisions in this setup. Either may be missing."""

    def asks_for_worth(self, setup: Setup) -> bool:
        """Whether the answer is the game's worth at the start, which a ledger would give away."""
        return False


def is_ready(score: Score) -> bool:
    """Whether a player has seen enough of a game to make a guess."""
    return score.decisions >= (FEW_CHOICES if score.weight >= TESTING_WEIGHT else MANY_CHOICES)


def figures(guess: str, play: str, answer: str) -> list[tuple[str, str]]:
    """The three figures of a reveal under their labels, leaving out any that is empty."""
    labelled = ((say("Your guess"), guess), (say("Your play"), play), (say("The answer"), answer))
    return [(label, figure) for label, figure in labelled if figure]


def line_played(choices: Sequence[tuple[float, bool]], lowest: float, highest: float) -> tuple[float, float]:
    """From what was held and whether it was kept, the stretch in which a line explains the most choices.

    >>> line_played([(0.2, False), (0.4, False), (0.55, True)], 0, 1)
    (0.4, 0.55)
    """
    edges = [lowest, *sorted({held for held, _ in choices}), highest]
    fits = {(low, high): sum(kept == (held > low) for held, kept in choices) for low, high in pairwise(edges)}
    most = max(fits.values())
    best = [stretch for stretch, fit in fits.items() if fit == most]
    return best[0][0], best[-1][1]
