"""A problem set: positions to answer and deals to play, in order.

A test, a run, the daily five and a friend's challenge are all problem sets. `attempt.py` answers and marks them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..core.setup import Setup
from .drill import Question


@dataclass(frozen=True)
class Dealt:
    """A real round. Whoever plays the same `seed` has the same luck."""

    setup: Setup
    seed: str


Problem = Question | Dealt


@dataclass(frozen=True)
class ProblemSet:
    """`seed` is what the problems were drawn from. They are stored whole, so a new way of drawing changes no set."""

    seed: str
    problems: tuple[Problem, ...]

    def __len__(self) -> int:
        return len(self.problems)

    def to_json(self) -> dict[str, Any]:
        return {"seed": self.seed, "problems": [problem_to_json(problem) for problem in self.problems]}

    @staticmethod
    def from_json(record: Mapping[str, Any]) -> "ProblemSet":
        """The way back from `to_json`."""
        return ProblemSet(record["seed"], tuple(problem_from_json(problem) for problem in record["problems"]))


def problem_to_json(problem: Problem) -> Any:
    """A position is a list, and a deal is an object."""
    if isinstance(problem, Dealt):
        return {"setup": problem.setup.key, "seed": problem.seed}
    return [problem.setup.key, problem.position, problem.choices, problem.twin]


def problem_from_json(record: Any) -> Problem:
    """The way back from `problem_to_json`."""
    if isinstance(record, Mapping):
        return Dealt(Setup.from_key(record["setup"]), record["seed"])
    return question_from_json(record)


def question_from_json(record: Any) -> Question:
    """The same, where the problem is known to be a position."""
    setup, position, choices, twin = record
    return Question(Setup.from_key(setup), position, tuple(choices), twin)
