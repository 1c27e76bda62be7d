"""A drill in progress, in any of its three forms. Like a round, it is immutable and can be stored as JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import Any

from ..coaching.coach import Verdict
from ..coaching.record import Decision
from ..core.rules import Action
from ..core.setup import Setup
from .attempt import Asked, Attempt
from .drill import Question, habit_question, practice_question
from .exam import TEST_LENGTH as TEST_LENGTH
from .exam import begin_test
from .problem_set import problem_to_json, question_from_json
from .spots import tutor_of


class Form(StrEnum):
    """The kinds of drill, as addresses and stored records spell them."""

    PRACTICE = "practice"
    STREAK = "streak"
    TEST = "test"


PRACTICE, STREAK, TEST = Form
ROUND_LENGTH = 5
"""How many positions of a practice or a streak make a round, for a coach who speaks at the end of one."""
MOST_HELD = 10


@dataclass(frozen=True)
class Answer:
    """A test's answer has the verdict that was `given` at the time. Any other is judged when it is read."""

    question: Question
    action: Action
    given: Verdict | None = field(default=None, compare=False)

    @cached_property
    def verdict(self) -> Verdict:
        return self.given or self.question.judge(self.action)

    @property
    def right(self) -> bool:
        return not self.verdict.cost


@dataclass(frozen=True)
class Drill:
    """`step` counts every form accepted. With no `question`, the drill waits: to begin, after a miss, or at the end.

    A test keeps all its `answers`, and the other forms only the last, or the last few that were `held` for a quiet
    coach to speak of. `marks` has each finished test's right answers.
    `waiting` has the unfinished tests of a joined record, which are taken up before a new one.
    A `test` is an attempt at a problem set, from which its `question` and `answers` are read.
    """

    form: Form
    setup: Setup
    step: int = 0
    question: Question | None = None
    answers: tuple[Answer, ...] = ()
    streak: int = 0
    best_streak: int = 0
    marks: tuple[int, ...] = ()
    waiting: tuple["Drill", ...] = ()
    held: bool = False
    test: Attempt | None = None

    @property
    def shown(self) -> tuple[Answer, ...]:
        """The answers whose verdicts the player may see."""
        return () if self.held or (self.form == TEST and self.question) else self.answers

    @property
    def marked(self) -> bool:
        """Whether it waits at the end of a test or a round, with all of its answers on show."""
        return not self.question and len(self.answers) > 1

    @property
    def unheard(self) -> tuple[Answer, ...]:
        """The answers that are recorded, and that a quiet coach has yet to speak of."""
        return self.answers if self.held else ()

    def heard(self, past: Sequence[Decision]) -> Sequence[Decision]:
        """`past` without the held answers, so that what is asked next gives no grade away."""
        return past[: max(0, len(past) - len(self.unheard))]

    def revealed(self) -> "Drill":
        """The drill once the coach has spoken."""
        return replace(self, held=False)

    def opened_on(self, focus: str, past: Sequence[Decision], random: Random) -> "Drill":
        """The drill with no old verdict, and a question that tempts that habit. An open one that does so is kept."""
        question = self.question
        tutor = tutor_of(self.setup)
        if not (question and question.setup == self.setup and tutor.tempts(focus, self.setup, question.position)):
            question = habit_question(self.setup, self.heard(past), random, focus)
        return replace(self, question=question, answers=self.unheard, streak=self._unbroken)

    def resume(self, past: Sequence[Decision], random: Random, focus: str = "") -> "Drill":
        """The drill with a question again: a test that was set aside, a new test, or the next position."""
        if self.waiting:
            set_aside, *rest = self.waiting
            return replace(self, step=self.step + 1, waiting=tuple(rest))._taking(set_aside._whole_test(random))
        if self.form == TEST:
            return replace(self, step=self.step + 1)._taking(begin_test(self.setup, random))
        missed = self.answers[-1].question if self.answers else None
        question = practice_question(self.setup, past, random, focus, missed)
        return replace(self, step=self.step + 1, answers=(), question=question, streak=self._unbroken)

    def answer(self, action: Action, past: Sequence[Decision], random: Random, focus: str = "") -> "Drill":
        """The drill after that answer. Its `shown` answers are ready to record. Raises ValueError if not offered."""
        given = self._given(action)
        paused = replace(self, step=self.step + 1, question=None, answers=(given,), held=False)
        if self.form == TEST:
            test = self._whole_test(random).answer(action).go_on()
            return replace(paused, marks=(*self.marks, test.mark.best) if test.closed else self.marks)._taking(test)
        if not given.right:
            return paused
        past = [*past, Decision.of(given.question.setup, given.verdict)]
        question = practice_question(self.setup, past, random, focus, self.question)
        return replace(
            paused, question=question, streak=self.streak + 1, best_streak=max(self.best_streak, self.streak + 1)
        )

    def answer_quietly(
        self, action: Action, past: Sequence[Decision], random: Random, focus: str = "", in_rounds: bool = False
    ) -> "Drill":
        """Like `answer` in a practice or a streak, but it goes on alike after a hit and a miss, and holds the verdict.

        If it is `in_rounds`, it stops at the end of one and shows them all. Only the last answer is new to the record.
        """
        given = self._given(action)
        answers = (*self.unheard, given)[-MOST_HELD:]
        streak = self.streak + 1 if given.right else 0
        best_streak = max(self.best_streak, streak)
        drill = replace(self, step=self.step + 1, answers=answers, streak=streak, best_streak=best_streak)
        if in_rounds and len(answers) >= ROUND_LENGTH:
            return replace(drill, question=None, held=False)
        question = practice_question(
            self.setup, self.heard(past), random, focus, given.question, [one.question for one in answers]
        )
        return replace(drill, question=question, held=True)

    def joined(self, other: "Drill", marks: Sequence[int]) -> "Drill":
        """The same drill from two records. The one that is further along goes on, and on a tie this one.

        `marks` has the marks of both, oldest first. The step is new to both, so their open forms are stale.
        """
        ahead, behind = sorted((self, other), key=lambda drill: drill._headway, reverse=True)
        unfinished = self.form == TEST and behind.question and behind.answers
        set_aside = (replace(behind, step=0, marks=(), waiting=()),) if unfinished else ()
        return replace(
            ahead,
            step=self.step + other.step,
            best_streak=max(self.best_streak, other.best_streak),
            marks=tuple(marks),
            waiting=(*set_aside, *self.waiting, *other.waiting),
        )

    def _whole_test(self, random: Random) -> Attempt:
        """A test that was stored with only the questions asked so far gets the rest of them now."""
        answered = [Asked(one.question, one.verdict) for one in self.answers]
        return self.test or begin_test(self.setup, random, answered, self.question)

    def _taking(self, test: Attempt) -> "Drill":
        asked = [work for work in test.work if isinstance(work, Asked)]
        answers = tuple(Answer(one.question, one.verdict.action, one.verdict) for one in asked if one.verdict)
        return replace(self, test=test, answers=answers, question=asked[-1].question if test.to_move else None)

    def _given(self, action: Action) -> Answer:
        if self.question is None or action not in self.question.choices:
            raise ValueError(f"The drill does not offer {action!r} now.")
        return Answer(self.question, action)

    @property
    def _unbroken(self) -> int:
        """The streak to go on from."""
        return self.streak if not self.answers or self.answers[-1].right else 0

    @property
    def _headway(self) -> tuple[int, ...]:
        """Sorts a drill that is further along after one that is not."""
        return (self.streak, len(self.answers)) if self.question else ()

    def to_json(self) -> dict[str, Any]:
        """All but the form and the setup, which name the record."""
        return {
            "question": self.question and problem_to_json(self.question),
            "answers": [[problem_to_json(one.question), one.action] for one in self.answers],
            "counts": [self.step, self.streak, self.best_streak],
            "marks": self.marks,
            "waiting": [test.to_json() for test in self.waiting],
            "held": self.held,
            "test": self.test and self.test.to_json(),
        }

    @staticmethod
    def from_json(form: Form, setup: Setup, record: Mapping[str, Any] | None) -> "Drill":
        """The way back from `to_json`. With no record, a drill that has not begun."""
        if record is None:
            return Drill(form, setup)
        question = record["question"] and question_from_json(record["question"])
        answers = tuple(Answer(question_from_json(asked), action) for asked, action in record["answers"])
        step, streak, best_streak = record["counts"]
        waiting = tuple(Drill.from_json(form, setup, test) for test in record.get("waiting", ()))
        marks = tuple(record["marks"])
        drill = Drill(
            form, setup, step, question, answers, streak, best_streak, marks, waiting, record.get("held", False)
        )
        return drill._taking(Attempt.from_json(record["test"])) if record.get("test") else drill
