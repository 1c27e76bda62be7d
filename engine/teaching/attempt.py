"""One player's way through a problem set. It is immutable, and can be stored as JSON.

attempt = Attempt(problem_set)
while not attempt.closed:
    attempt = attempt.answer(choose(attempt.current.view)) if attempt.to_move else attempt.go_on()
attempt.mark
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ..coaching.coach import Grade, Verdict
from ..coaching.rounds import Round
from ..coaching.step import make_move
from ..core.fields import InputError
from ..core.messages import listed, say
from ..core.setup import Setup
from .drill import Question
from .problem_set import Dealt, Problem, ProblemSet


@dataclass(frozen=True)
class Asked:
    """A position that has been shown, with the verdict once it is answered."""

    question: Question
    verdict: Verdict | None = None

    @property
    def setup(self) -> Setup:
        return self.question.setup

    @property
    def view(self) -> Any:
        return self.question.view

    @property
    def over(self) -> bool:
        return self.verdict is not None

    @property
    def verdicts(self) -> list[Verdict]:
        return [self.verdict] if self.verdict else []

    def answer(self, typed: str) -> "Asked":
        return replace(self, verdict=self.question.judge(offered_action(self.question, typed)))

    def to_json(self) -> Any:
        return self.verdict and self.verdict.to_json(packed=True)


@dataclass(frozen=True)
class Played:
    """A deal that has been begun."""

    round: Round

    @property
    def setup(self) -> Setup:
        return self.round.setup

    @property
    def view(self) -> Any:
        return self.round.view(self.setup.seat)

    @property
    def over(self) -> bool:
        return self.round.over

    @property
    def verdicts(self) -> list[Verdict]:
        return self.round.verdicts(self.setup.seat)

    def answer(self, typed: str) -> "Played":
        return Played(make_move(self.round, self.setup.seat, typed).round)

    def to_json(self) -> Any:
        return self.round.to_json(packed=True)


Work = Asked | Played


class Call(NamedTuple):
    """One graded decision. `problem` is its problem's place in the set and `step` its place there, both from 0."""

    problem: int
    step: int
    setup: Setup
    verdict: Verdict


class Mark(NamedTuple):
    """How many calls were best, of those that were real choices."""

    best: int
    calls: int

    @staticmethod
    def of(calls: Iterable[Call]) -> "Mark":
        grades = [call.verdict.grade for call in calls]
        return Mark(grades.count(Grade.BEST), len(grades) - grades.count(Grade.FORCED))


@dataclass(frozen=True)
class Attempt:
    """`work` has an entry for each problem that has been opened. It is `closed` once the player has left the last."""

    problem_set: ProblemSet
    work: tuple[Work, ...] = ()
    closed: bool = False

    @property
    def current(self) -> Work | None:
        """The problem in hand, or the one just ended. None before the first."""
        return self.work[-1] if self.work else None

    @property
    def to_move(self) -> bool:
        """Whether the next step is to `answer`. Otherwise it is to `go_on`."""
        return not self.closed and self.current is not None and not self.current.over

    @property
    def upcoming(self) -> Problem | None:
        """The problem that `go_on` would open."""
        return next(iter(self.problem_set.problems[len(self.work) :]), None)

    @property
    def finished(self) -> bool:
        """Whether nothing is left to answer."""
        return self.closed or not (self.to_move or self.upcoming)

    @property
    def calls(self) -> list[Call]:
        """Oldest first."""
        return [
            Call(problem, step, work.setup, verdict)
            for problem, work in enumerate(self.work)
            for step, verdict in enumerate(work.verdicts)
        ]

    @property
    def mark(self) -> Mark:
        return Mark.of(self.calls)

    @property
    def step(self) -> int:
        """How many steps have been taken. A form carries it, which is how a stale one is known."""
        return len(self.work) + len(self.calls) + self.closed

    def answer(self, typed: str) -> "Attempt":
        """After the move that `typed` spells. Raises InputError if it is not on offer, and ValueError if none is."""
        if not self.to_move:
            raise ValueError("There is nothing to answer now.")
        return replace(self, work=(*self.work[:-1], self.work[-1].answer(typed)))

    def go_on(self) -> "Attempt":
        """With the next problem open, or closed after the last. Raises ValueError if a move is due."""
        if self.to_move or self.closed:
            raise ValueError("There is nothing to go on to now.")
        return replace(self, work=(*self.work, _opened(self.upcoming))) if self.upcoming else self.close()

    def close(self) -> "Attempt":
        """Ended where it stands."""
        return replace(self, closed=True)

    def extended(self, *problems: Problem) -> "Attempt":
        """With more problems at the end, for a set that is drawn as it is played."""
        return replace(self, problem_set=replace(self.problem_set, problems=self.problem_set.problems + problems))

    def to_json(self) -> dict[str, Any]:
        """Verdicts are stored whole, and so are never regraded."""
        return self.problem_set.to_json() | {"work": [work.to_json() for work in self.work], "closed": self.closed}

    @staticmethod
    def from_json(record: Mapping[str, Any]) -> "Attempt":
        """The way back from `to_json`. It asks no solver."""
        problem_set = ProblemSet.from_json(record)
        return Attempt(problem_set, tuple(map(_resumed, problem_set.problems, record["work"])), record["closed"])


def offered_action(question: Question, typed: str) -> str:
    """Raises InputError, which names the choices, unless `typed` is one of them."""
    if typed not in question.choices:
        names = [question.setup.game.name_actions([choice]) for choice in question.choices]
        raise InputError("action", say("Here you can {actions}.", actions=listed(names, "or")))
    return typed


def _opened(problem: Problem) -> Work:
    return Played(Round.begin(problem.setup, problem.seed)) if isinstance(problem, Dealt) else Asked(problem)


def _resumed(problem: Problem, record: Any) -> Work:
    if isinstance(problem, Dealt):
        return Played(Round.from_json(problem.setup, problem.seed, record))
    return Asked(problem, record and Verdict.from_json(record))
