"""What a lesson is made of, as plain data: steps, each with one question and a reply to every answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.chart import Chart
from engine.fields import Field, InputError


@dataclass(frozen=True)
class Reply:
    """The coach's words about one answer. Its charts show that answer, and must not give the right one away."""

    words: str
    right: bool = False
    charts: Sequence[Chart] = ()


@dataclass(frozen=True)
class Choice:
    """A question answered with a button. `options` has the reply to each label."""

    prompt: str
    options: Mapping[str, Reply]

    @property
    def answer(self) -> str:
        return next(label for label, reply in self.options.items() if reply.right)

    def reply(self, text: str) -> Reply:
        if text not in self.options:
            raise InputError("answer", "Choose one of these answers.")
        return self.options[text]


@dataclass(frozen=True)
class Number:
    """A question answered by typing. An `opinion` cannot be wrong, and its `answer` is only an example."""

    prompt: str
    field: Field
    answer: str
    judge: Callable[[Any], Reply]
    opinion: bool = False

    def reply(self, text: str) -> Reply:
        return self.judge(self.field.read(text))


@dataclass(frozen=True)
class Stage:
    """A position of `game` to show on its stage. With no position, the stage stands ready to start."""

    game: Any
    position: Mapping[str, float] | None = None
    opponents: str = "equilibrium"


@dataclass(frozen=True)
class Sketch:
    """A macro in the game's lesson.html, and the figures that it is given."""

    name: str
    figures: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Insight:
    """What is held back until the question is settled: the reason, the line to remember, pictures and algebra."""

    why: str
    moral: str
    charts: Sequence[Chart] = ()
    sketch: Sketch | None = None
    algebra: Sketch | None = None


@dataclass(frozen=True)
class Puzzle:
    """One screen. `story` leads up to the question, beside a stage, a sketch or charts."""

    story: str
    question: Choice | Number
    insight: Insight
    stage: Stage | None = None
    sketch: Sketch | None = None
    charts: Sequence[Chart] = ()


@dataclass(frozen=True)
class Step:
    """`pose` is given the game with its standard rules. Titles are on show throughout, so they hold no answers."""

    slug: str
    title: str
    pose: Callable[[Any], Puzzle]


def known_slip(number: float, slips: Sequence[tuple[float, str]], within: float) -> str | None:
    """The words for the first slip that would lead to this number."""
    return next((words for result, words in slips if abs(number - result) <= within), None)
