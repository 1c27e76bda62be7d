"""The form that sets a task: what it begins with, and reading its title, times and marking."""

import json
import time
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from engine.core.fields import Field, FieldKind, InputError
from engine.core.messages import say
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.homework import Marking, TaskKind
from engine.teaching.own_question import OwnQuestion, QuestionKind
from server.homework.contents import COUNTS, MOST_QUESTIONS, question_prefixes, typed_content, typed_questions
from server.storage.homework import Task
from server.web.times import is_zone, listed_zones, read_time, typed_time

LONGEST_TITLE = 80
WEEK = 7 * 86_400
KIND = Field("kind", say("The kind of homework"), kind=FieldKind.CHOICE, choices=tuple(TaskKind))
ANSWERS = Field(
    "answers",
    say("Show the answers"),
    kind=FieldKind.CHOICE,
    choices=("now", "later"),
    labels=(say("At once"), say("After the due time")),
)
MARKING = Field(
    "marking",
    say("Mark by"),
    kind=FieldKind.CHOICE,
    choices=tuple(Marking),
    labels=(say("Completion"), say("Right answers")),
)


class QuestionRow(NamedTuple):
    prefix: str
    kind: str
    error: InputError | None


@dataclass(frozen=True)
class TaskForm:
    """`task` is the one being edited. What it asks is `fixed` once a student has begun it."""

    kind: TaskKind
    setup: Setup
    typed: Mapping[str, str]
    task: Task | None = None
    fixed: bool = False
    error: InputError | None = None

    @property
    def count(self) -> Field | None:
        return COUNTS.get(self.kind)

    @property
    def zones(self) -> list[str]:
        chosen = self.typed.get("zone", "")
        return [chosen, *listed_zones()] if is_zone(chosen) and chosen not in listed_zones() else listed_zones()

    @property
    def questions(self) -> list[QuestionRow]:
        return [
            QuestionRow(prefix, self._question_kind(prefix), self._error_within(prefix))
            for prefix in question_prefixes(self.typed)
        ]

    @property
    def has_room(self) -> bool:
        return len(question_prefixes(self.typed)) < MOST_QUESTIONS

    def complaint(self, field: str) -> str:
        return self.error.message if self.error and self.error.field == field else ""

    def rearranged(self) -> "TaskForm":
        """After a button that adds a question or removes one. Nothing that was typed is checked, or lost."""
        kept = [prefix for prefix in question_prefixes(self.typed) if prefix != self.typed.get("remove")]
        renamed = {old: f"q{place}-" for place, old in enumerate(kept)}
        dropped = tuple(question_prefixes(self.typed))
        typed = {name: text for name, text in self.typed.items() if not name.startswith(dropped)}
        for old, new in renamed.items():
            typed |= {new + name.removeprefix(old): text for name, text in self.typed.items() if name.startswith(old)}
        if self.typed.get("add") in tuple(QuestionKind):
            typed[f"q{len(kept)}-question_kind"] = self.typed["add"]
        return replace(self, typed=typed)

    def _question_kind(self, prefix: str) -> str:
        """One that cannot be read is shown as a number, so that nothing typed is lost."""
        typed = self.typed[f"{prefix}question_kind"]
        return typed if typed in tuple(QuestionKind) else QuestionKind.NUMBER

    def _error_within(self, prefix: str) -> InputError | None:
        if self.error and self.error.field.startswith(prefix):
            return InputError(self.error.field.removeprefix(prefix), self.error.message)
        return None


def new_form(query: "MultiDict[str, str]", zone: str) -> TaskForm:
    """Filled in from its address. Raises InputError."""
    kind = TaskKind(KIND.read(query.get("kind", TaskKind.TEST)))
    key = query.get("setup") or next(iter(GAMES))
    if key.partition("?")[0] not in GAMES:
        raise Field("setup", say("The game"), kind=FieldKind.CHOICE, choices=tuple(GAMES)).refusal()
    setup = Setup.from_key(key)
    named = [slug for text in query.getlist("steps") for slug in text.split(",")]
    slugs = named or [step.slug for step in GAMES[setup.game.key].lesson]
    typed = {"count": "10", "tier": "1", "zone": zone, "due": a_week_on(zone or "UTC")}
    typed |= {name: query[name] for name in ("count", "tier", "title", "answers", "marking") if name in query}
    typed |= {f"step-{slug}": "on" for slug in slugs}
    return TaskForm(kind, setup, typed | typed_questions(_questions_in(query.get("questions", "[]"))))


def form_of(task: Task, fixed: bool) -> TaskForm:
    typed = {
        "title": task.title,
        "zone": task.zone,
        "opens": typed_time(task.opens_at, task.zone) if task.opens_at else "",
        "due": typed_time(task.due_at, task.zone) if task.due_at else a_week_on(task.zone),
        "answers": "later" if task.held else "now",
        "marking": task.marking,
    }
    setup = Setup.from_key(task.setup or next(iter(GAMES)))
    return TaskForm(task.kind, setup, typed | typed_content(task), task, fixed)


def a_week_on(zone: str) -> str:
    """The end of that day, as the form spells it."""
    return typed_time(time.time() + WEEK, zone).partition("T")[0] + "T23:59"


def with_terms(task: Task, typed: Mapping[str, str]) -> Task:
    """With the form's title, times, answers and marking. Raises InputError."""
    zone = typed.get("zone", "")
    if not is_zone(zone):
        raise InputError("zone", say("Choose your time zone."))
    opens_at = _kept_or_read(task.opens_at, typed, "opens", zone) if typed.get("opens", "").strip() else time.time()
    due_at = _kept_or_read(task.due_at, typed, "due", zone)
    if due_at <= opens_at:
        raise InputError("due", say("It must be due after it opens."))
    marking = Marking(MARKING.read(typed.get("marking", Marking.COMPLETION)))
    if marking is Marking.RIGHT_ANSWERS and task.kind.can_be_scored and not task.scored:
        raise InputError("marking", say("No question has a right answer. Give one, or mark by completion."))
    return replace(
        task,
        title=_read_title(typed.get("title", "")),
        opens_at=opens_at,
        due_at=due_at,
        zone=zone,
        held=ANSWERS.read(typed.get("answers", "now")) == "later" and task.kind.can_be_held,
        marking=marking if task.kind.can_be_scored else Marking.COMPLETION,
    )


def _kept_or_read(before: float, typed: Mapping[str, str], field: str, zone: str) -> float:
    """A time that was left alone stays as it was, even in an hour that a clock change repeats."""
    text = typed.get(field, "")
    return before if before and text == typed_time(before, zone) else read_time(text, zone, field)


def _read_title(typed: str) -> str:
    title = " ".join("".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in typed).split())
    if len(title) > LONGEST_TITLE:
        too_long = say(
            "That is too long: {length} characters, where {most} fit.", length=len(title), most=LONGEST_TITLE
        )
        raise InputError("title", too_long)
    return title


def _questions_in(text: str) -> list[OwnQuestion]:
    try:
        records = json.loads(text)
    except (ValueError, RecursionError):
        records = None
    if not isinstance(records, list):
        raise InputError(
            "questions", say("The questions in this link cannot be read. Check that you copied all of it.")
        )
    return [OwnQuestion.from_json(record) for record in records[:MOST_QUESTIONS]]
