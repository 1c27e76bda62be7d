"""One student's first answers to a task, each with its verdict and its reason."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from engine.teaching.homework import FirstAnswer
from server.marks.written import Written, written_items
from server.storage.attempts import read_attempt
from server.storage.homework import Task, Work
from server.web.commentary import Commentary


class PlayedProblem(NamedTuple):
    """A position of a test, or a round."""

    moves: Sequence[Commentary]
    hinted: bool


class WrittenAnswer(NamedTuple):
    item: Written
    first: FirstAnswer

    @property
    def words(self) -> str:
        return self.item.show_reply(self.first.text)


class Answers(NamedTuple):
    """A task has one sort or the other."""

    played: Sequence[PlayedProblem] = ()
    written: Sequence[WrittenAnswer] = ()


def answers_of(connection: Connection, task: Task, work: Work, who: str = "") -> Answers:
    """`who` names the student, unless they are the reader. Verdicts are as they were stored."""
    if items := written_items(task):
        return Answers(written=[WrittenAnswer(items[index], first) for index, first in sorted(work.answers.items())])
    stored = read_attempt(connection, work.student_id, task.attempt_name)
    if stored is None:
        return Answers()
    hinted = stored.details.get("hinted", ())
    played = [
        PlayedProblem([Commentary(problem.setup, verdict, who) for verdict in problem.verdicts], place in hinted)
        for place, problem in enumerate(stored.attempt.work)
        if problem.verdicts
    ]
    return Answers(played)
