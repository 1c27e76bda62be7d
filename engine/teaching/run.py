"""A run: real rounds through a game's stages, with three lives. A bad call costs one, and bad luck never does.

Lives are not stored. They are counted from the calls, so nothing can give one back.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import groupby
from random import Random
from typing import Any

from ..core.positions import Position
from ..core.setup import Setup
from .attempt import Attempt, Call, Mark
from .problem_set import Dealt, ProblemSet
from .protocol import Teaching
from .run_course import Act, Course, Tier
from .run_deals import options_at, pick_opening, seed_for

LIVES = 3


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"


class Ruling(StrEnum):
    """What a call does to a run."""

    SAFE = "safe"
    FORGIVEN = "forgiven"
    LIFE_LOST = "life-lost"


@dataclass(frozen=True)
class Stage:
    """An act under the rules that this run drew. `number` counts from 1, and `problems` are its places in the set."""

    number: int
    act: Act
    setup: Setup
    problems: range
    habit: str
    twist: str
    is_boss: bool


@dataclass(frozen=True)
class Run:
    """`acts` has the key of each problem's act."""

    tier: Tier
    acts: tuple[str, ...]
    attempt: Attempt

    @staticmethod
    def begin(kind: type[Teaching], tier: Tier, seed: str) -> "Run":
        """Picks every deal, and opens none. Raises ValueError for a game that has no runs."""
        acts = [act for act in _course_of(kind).acts if tier in act.tables]
        deals = [(act.key, dealt) for act in acts for dealt in _deals(kind, tier, act, seed_for(seed, act.key))]
        keys, problems = zip(*deals, strict=True)
        return Run(tier, keys, Attempt(ProblemSet(seed, problems)))

    @staticmethod
    def resume(attempt: Attempt, details: Mapping[str, Any]) -> "Run":
        """The way back from `attempt` and `details`."""
        return Run(Tier(details["tier"]), tuple(details["acts"]), attempt)

    @property
    def details(self) -> dict[str, Any]:
        """All but the attempt, as JSON. It never changes during a run."""
        return {"tier": int(self.tier), "acts": list(self.acts)}

    def after(self, attempt: Attempt) -> "Run":
        """With its attempt a step further on, and closed if that took the last life."""
        run = replace(self, attempt=attempt)
        return run if run.lives else replace(run, attempt=attempt.close())

    @property
    def course(self) -> Course:
        return _course_of(type(self.attempt.problem_set.problems[0].setup.game_as(Teaching)))

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        course = self.course
        acts = {act.key: act for act in course.acts}
        stages: list[Stage] = []
        for key, rounds in groupby(self.acts):
            first = stages[-1].problems.stop if stages else 0
            problems = range(first, first + len(list(rounds)))
            setup = self.attempt.problem_set.problems[first].setup
            habit = course.habit(acts[key], setup)
            is_boss = problems.stop == len(self.acts)
            stages.append(Stage(len(stages) + 1, acts[key], setup, problems, habit, course.twist(setup), is_boss))
        return tuple(stages)

    def stage_of(self, problem: int) -> Stage:
        """The stage that has this place in the set."""
        return next(stage for stage in self.stages if problem in stage.problems)

    @property
    def stage(self) -> Stage:
        """That of the round in hand or just ended, or else the first."""
        return self.stage_of(max(0, len(self.attempt.work) - 1))

    def cleared(self, stage: Stage) -> bool:
        """Whether its rounds have been played out with a life left, whoever won them."""
        if (fatal := self.fatal) and fatal.problem < stage.problems.stop:
            return False
        return sum(work.over for work in self.attempt.work) >= stage.problems.stop

    def mark_at(self, stage: Stage) -> Mark:
        """The calls of that stage alone."""
        return Mark.of(call for call in self.attempt.calls if call.problem in stage.problems)

    def ruling(self, call: Call) -> Ruling:
        """It depends on the position and the action alone, and so never on what was drawn next."""
        verdict = call.verdict
        if verdict.action in verdict.best:
            return Ruling.SAFE
        bad = options_at(self.stage_of(call.problem).setup, verdict.position, self.course.stakes[self.tier]).bad
        return Ruling.LIFE_LOST if verdict.action in bad else Ruling.FORGIVEN

    @cached_property
    def bad_calls(self) -> list[Call]:
        """Those that took a life, oldest first."""
        return [call for call in self.attempt.calls if self.ruling(call) == Ruling.LIFE_LOST][:LIVES]

    @property
    def lives(self) -> int:
        return LIVES - len(self.bad_calls)

    @property
    def fatal(self) -> Call | None:
        """The call that took the last life."""
        return None if self.lives else self.bad_calls[-1]

    def lesson_step(self, call: Call) -> str:
        """The slug of the step that would have helped with a bad call."""
        return self.course.lesson_step(call.setup, call.verdict)

    @property
    def won(self) -> bool:
        """Whether the boss is beaten, though the last round may still be on show."""
        return self.cleared(self.stages[-1])

    @property
    def ending(self) -> Ending | None:
        """None until the attempt is closed or the last life goes. A run that was closed early is lost."""
        if self.lives and not self.attempt.closed:
            return None
        return Ending.WON if self.won else Ending.LOST

    @property
    def farewell(self) -> str:
        """What is said to its winner."""
        return self.course.endings[self.tier]


def _course_of(kind: type[Teaching]) -> Course:
    if kind.course is None:
        raise ValueError(f"The game {kind.key} has no runs.")
    return kind.course


def _deals(kind: type[Teaching], tier: Tier, act: Act, seed: str) -> Iterator[Dealt]:
    course = _course_of(kind)
    rules = Random(seed).choice(act.tables[tier])
    setup = Setup.from_key(f"{kind.key}?{rules}&opponents={act.rival}")
    met: list[Position] = []
    for index in range(act.rounds):
        opening = pick_opening(course, setup, course.stakes[tier], seed_for(seed, f"round {index + 1}"), met)
        met.append(opening.position)
        yield Dealt(opening.setup, opening.seed)
