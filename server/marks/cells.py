"""Where one student stands with one task, and why they have the mark that they have."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from engine.core.messages import say
from engine.teaching.marking import Count, Scheme
from server.storage.homework import Status, Task, Work
from server.storage.students import Student


class Standing(StrEnum):
    """A Status, or else that the student was not yet in the class when the task fell due."""

    NOT_BEGUN = Status.NOT_BEGUN
    UNDER_WAY = Status.UNDER_WAY
    DONE = Status.DONE
    LATE = Status.LATE
    EXCUSED = Status.EXCUSED
    JOINED_LATER = "joined-later"

    @property
    def label(self) -> str:
        return say("Joined later") if self == Standing.JOINED_LATER else Status(self).label


_STANDINGS = {status: Standing(status) for status in Status}


class Cell(NamedTuple):
    """With nothing `earned`, the task has no mark and is left out of the total."""

    task: Task
    work: Work
    standing: Standing
    earned: Count | None = None
    mark: int | None = None

    @property
    def helped(self) -> bool:
        return bool(self.work.hints or self.work.shown)

    @property
    def reason(self) -> str:
        """The mark, in words that a parent can check."""
        if self.standing == Standing.EXCUSED:
            return say("Excused, so it is left out of the total.")
        if self.standing == Standing.JOINED_LATER:
            return say("It was due before joining the class, so it is left out of the total.")
        if self.earned is None:
            return say("Not finished and not yet due, so it is left out of the total for now.")
        if self.standing == Standing.NOT_BEGUN:
            return say("It is past due, and has not been begun.")
        scheme = scheme_of(self.task)
        if scheme.by_right_answers:
            return say("Right at the first try: {got} of {possible}.", **self.earned._asdict())
        if scheme.all_or_nothing:
            return say("A run earns full marks once it is played to its end, won or lost.")
        return say("Completed: {got} of {possible}.", **self.earned._asdict())


def scheme_of(task: Task) -> Scheme:
    return Scheme(task.kind, task.marking, task.length, task.scored)


def cell_of(task: Task, student: Student, work: Work | None, now: float) -> Cell:
    """A task counts once it is finished or due. Late work is shown as late, and loses nothing."""
    work = work or Work(task.id, student.id)
    standing = _STANDINGS[work.status(task)]
    due_at = work.due_at(task)
    if student.enrolled_at > due_at and not work.excused:
        if not work.finished_at:
            return Cell(task, work, Standing.JOINED_LATER)
        standing = Standing.DONE
    if work.excused or not (work.finished_at or now > due_at):
        return Cell(task, work, standing)
    earned, mark = _marked(scheme_of(task), bool(work.finished_at), work.answered, work.correct)
    return Cell(task, work, standing, earned, mark)


@lru_cache(maxsize=4096)
def _marked(scheme: Scheme, finished: bool, answered: int, correct: int) -> tuple[Count, int]:
    """A large class has many cells, and few different ones."""
    earned = scheme.earned(finished, answered, correct)
    return earned, earned.mark
