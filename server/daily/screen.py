"""What the daily five's page shows: the invitation, a position, or the result."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import Connection

from engine.core.messages import say
from engine.teaching.attempt import Attempt
from engine.teaching.daily import DAY
from server.daily import words
from server.daily.address import FIRST_DAY, url_of
from server.daily.diary import Diary, Try
from server.sets.screen import ProblemScreen, ShownCall, problem_screen, shown_calls
from server.sets.steps import Reply

WEEK = 7


class Progress(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    NOW = "now"
    TO_COME = "to-come"


class Pip(NamedTuple):
    """One of the five. `spoken` is what a screen reader says for its `symbol`."""

    progress: Progress
    symbol: str
    spoken: str


class Day(NamedTuple):
    """A link in the week's strip."""

    weekday: str
    number: int
    spoken: str
    url: str
    done: bool
    shown: bool


@dataclass(frozen=True)
class Result:
    """Practice has no `line` to share. `calls` are newest first."""

    best: int
    remark: str
    line: str
    calls: Sequence[ShownCall]


@dataclass(frozen=True)
class DailyScreen:
    """Between the invitation and the `result`, the page is the `problem`'s. `next_five` is empty while one is due."""

    taken: Try
    diary: Diary
    url: str
    title: str
    day_name: str
    problem: ProblemScreen
    pips: Sequence[Pip]
    steepness: str
    rules: str
    rivals: str
    go_on: str
    streak: str
    next_five: str
    week: Sequence[Day]
    practice_url: str
    result: Result | None

    @property
    def is_today(self) -> bool:
        return self.taken.day == self.diary.today


def daily_screen(connection: Connection, player_id: str, taken: Try, reply: Reply) -> DailyScreen:
    diary = Diary.read(connection, player_id)
    attempt = reply.stored.attempt
    problem = problem_screen(connection, player_id, reply)
    return DailyScreen(
        taken=taken,
        diary=diary,
        url=url_of(taken),
        title=_title(taken, diary.today),
        day_name=words.day_name(taken.day),
        problem=problem,
        pips=[_pip(attempt, number) for number in range(1, problem.length + 1)],
        steepness=words.STEEPNESS[max(problem.number, 1) - 1],
        rules=problem.setup.game.describe(),
        rivals=words.rivals(problem.setup),
        go_on=say("See your result") if attempt.finished else say("Next"),
        streak="" if taken.practice else words.streak(diary),
        next_five=words.next_five(diary) if diary.done_today or diary.due.practice else "",
        week=[_day(diary, day, taken) for day in _week_around(taken.day, diary.today)],
        practice_url=url_of(Try(taken.day, practice=True)),
        result=_result(connection, player_id, taken, reply) if attempt.closed else None,
    )


def _title(taken: Try, today: date) -> str:
    if taken.practice:
        return say("Practice five")
    return say("Yesterday’s five") if taken.day == today - DAY else say("The daily five")


def _rights(attempt: Attempt) -> list[bool]:
    return [not call.verdict.cost for call in attempt.calls]


def _pip(attempt: Attempt, number: int) -> Pip:
    rights = _rights(attempt)
    if number <= len(rights) and rights[number - 1]:
        return Pip(Progress.RIGHT, "✓", say("Call {number}: best.", number=number))
    if number <= len(rights):
        return Pip(Progress.WRONG, "✕", say("Call {number}: missed.", number=number))
    if number == len(attempt.work):
        return Pip(Progress.NOW, say("{number}", number=number), say("Call {number}: now.", number=number))
    return Pip(Progress.TO_COME, say("{number}", number=number), say("Call {number}: to come.", number=number))


def _week_around(day: date, today: date) -> list[date]:
    """The last seven days. For an older day, those around it, so that its ends lead further on and further back."""
    last = today if today - day < (WEEK - 1) * DAY else day + WEEK // 2 * DAY
    return [one for one in (last - back * DAY for back in reversed(range(WEEK))) if one >= FIRST_DAY]


def _day(diary: Diary, day: date, shown: Try) -> Day:
    done = diary.is_done(day)
    taken = diary.allowed(Try(day))
    name = words.day_name(day)
    if done:
        spoken = say("{day}: done", day=name)
    else:
        spoken = say("{day}: practise it", day=name) if taken.practice else say("{day}: play it", day=name)
    return Day(words.weekday(day), day.day, spoken, url_of(taken), done, day == shown.day)


def _result(connection: Connection, player_id: str, taken: Try, reply: Reply) -> Result:
    attempt = reply.stored.attempt
    return Result(
        best=attempt.mark.best,
        remark=words.REMARKS[attempt.mark.best],
        line="" if taken.practice else words.result_line(taken.day, _rights(attempt)),
        calls=shown_calls(connection, player_id, reply.stored, attempt.calls[::-1]),
    )
