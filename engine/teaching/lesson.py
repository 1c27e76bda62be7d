"""What a lesson is made of, as plain data: steps, each with one question and a reply to every answer."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ..core.fields import Field, InputError
from ..core.messages import Figure, say
from ..core.tree import Tree
from .lab import Lab, Scene

CHANCE_TO_WIN = Axis(say("Chance to win"), 0, 1, Unit.PERCENT)
OUT_OF_100 = Field("answer", say("Your answer"), 0, 100)
_FRACTION = re.compile(r"\s*([0-9]{1,6}) ?/ ?([1-9][0-9]{0,5})\s*")


@dataclass(frozen=True)
class Reply:
    """The coach's words about one answer. They must read well when the right answer was asked for, too."""

    words: str
    right: bool = False


@dataclass(frozen=True)
class Choice:
    """A question answered with a button. `options` has the reply to each label.

    A button posts its key, which is the same in every language.
    """

    prompt: str
    options: Mapping[str, Reply]

    @property
    def labels(self) -> dict[str, str]:
        """The label for each key: "option-1", "option-2" and so on."""
        return {f"option-{place}": label for place, label in enumerate(self.options, 1)}

    @property
    def answer(self) -> str:
        """The label of the right option."""
        return next(label for label, reply in self.options.items() if reply.right)

    def reply(self, text: str) -> Reply:
        """The reply to the option with this key, or with this English label."""
        label = self.labels.get(text, text)
        if label not in self.options:
            raise InputError("answer", say("Choose one of these answers."))
        return self.options[label]


@dataclass(frozen=True)
class Number:
    """A question answered by typing. An `opinion` cannot be wrong, and its `answer` is only an example."""

    prompt: str
    field: Field
    answer: str
    judge: Callable[[Any], Reply]
    opinion: bool = False

    def reply(self, text: str) -> Reply:
        """Someone who has worked it out may well type 17/4, or 25% for 25 in 100."""
        return self.judge(self.read(text))

    def read(self, text: str) -> Any:
        """The number that was typed. Out of 100, a fraction is a share of the hundred: 1/4 is 25."""
        fraction = _FRACTION.fullmatch(text)
        if self.field == OUT_OF_100:
            text = _in_100(int(fraction[1]), int(fraction[2])) if fraction else text.strip().removesuffix("%")
        elif fraction:
            text = repr(int(fraction[1]) / int(fraction[2]))
        return self.field.read(text)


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
    recall: Callable[[float], str] | None = None
    """Words that set the opinion which the learner gave earlier beside what they have now found."""
    trees: Sequence[Tree] = ()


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
    """`pose` is given the game with its standard rules. Titles are on show throughout, so they hold no answers.

    `refutes` has the keys of the habits whose own answer to this step is wrong. Only those may link to it.
    """

    slug: str
    title: str
    pose: Callable[[Any], Puzzle]
    refutes: tuple[str, ...] = ()


def brief(value: float, digits: int = 6) -> Figure:
    """A figure with no trailing zeros, and at most that many significant digits: "0.625"."""
    return Figure(f"{value:.{digits}g}")


def known_slip(number: float, slips: Sequence[tuple[float, str]], within: float) -> str | None:
    """The words for the first slip that would lead to this number."""
    return next((words for result, words in slips if abs(number - result) <= within), None)


def miscount(guess: int, right: int) -> str:
    """Which way a wrong count is out."""
    if guess > right:
        return say("{guess} is too many.", guess=guess)
    return say("{guess} is too few.", guess=guess)


def side_by_side(title: str, summary: str, across: str, chances: Mapping[str, float]) -> Chart:
    """A bar for each chance of winning, with the highest picked out."""
    bars = list(enumerate(chances.values(), 1))
    top = max(chances.values())
    series = (
        Series("", SeriesKind.BARS, [bar for bar in bars if bar[1] < top], Tone.MUTED),
        Series("", SeriesKind.BARS, [bar for bar in bars if bar[1] == top], Tone.BEST),
    )
    return Chart(title, summary, Axis(across, 0.5, len(bars) + 0.5, names=tuple(chances)), CHANCE_TO_WIN, series)


def lab_scene(lab: Lab, key: str, *settings: Any) -> Scene:
    """What the lab's exhibit `key` shows at these settings."""
    return next(exhibit for exhibit in lab.exhibits() if exhibit.key == key).show(*settings)


def _in_100(top: int, bottom: int) -> str:
    """A fraction above 1, such as 50/2, is already a count."""
    return str(round(top / bottom if top > bottom else 100 * top / bottom))
