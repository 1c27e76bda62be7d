"""One step of a game's lesson: the projector tells it, and each student works it out on their phone."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from engine.core.fields import InputError
from engine.core.messages import listed, say, say_count
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.lesson import Step
from engine.teaching.plans import ActivityType
from server.classroom.activities.runner import Board, Form, Part, Participant, Runner, Status
from server.classroom.audience import Audience
from server.learn.page import Attempt, StepPage, puzzle_of
from server.learn.place import Place
from server.storage.activities import Activity
from server.storage.classrooms import Classroom
from server.storage.notes import class_notes, read_note, write_note


@dataclass(frozen=True, kw_only=True)
class LessonPart(Part):
    setup: Setup
    page: StepPage


@dataclass(frozen=True, kw_only=True)
class LessonBoard(Board):
    """`tally` says how the class did, once that is `revealed`."""

    setup: Setup
    page: StepPage
    revealed: bool
    tally: str


class LessonStep(Runner):
    """Its one option is the `step`. A student's note has their `first` answer and their `last`."""

    activity_type = ActivityType.LESSON
    title = say("Lesson step")
    blurb = say("One step of a game's lesson, on the projector and on the phones.")
    template = "lesson_step"
    not_begun = Status(say("has not answered"))
    reveal_label = say("Reveal the answer")
    has_opponents = False

    def heading(self, activity: Activity) -> str:
        return _page(activity).step.title

    def rules_line(self, activity: Activity) -> str:
        """A step may be set under other rules, which its story tells."""
        return activity.setup.game.title

    def take_part(self, participant: Participant, form: Form | None) -> LessonPart:
        activity = participant.activity
        tries = read_note(participant.connection, participant.student.id, _note(activity), {})
        page = _page(activity, tries.get("last"))
        if form is not None and (page.opinion or not page.attempt.settled):
            text = form.get("answer", "")
            try:
                page = _page(activity, text)
            except InputError as error:
                refused = replace(page, attempt=Attempt(text, error=error.message))
                return LessonPart(setup=activity.setup, page=refused, refused=True)
            tries = {"first": tries.get("first", text), "last": text}
            write_note(participant.connection, participant.student.id, _note(activity), tries)
        return LessonPart(setup=activity.setup, page=page)

    def recap(self, participant: Participant) -> None:
        return None

    def turnout_words(self, connection: Connection, activity: Activity, done: int, total: int) -> str:
        return say_count(
            "<b>{count}</b> of {total} solved it", "<b>{count}</b> of {total} solved it", done, total=total
        )

    def statuses(self, connection: Connection, activity: Activity) -> Mapping[str, Status]:
        solved = Status(say("solved it"), done=True)
        trying = Status(say("still trying"))
        return {student: solved if right else trying for student, right in _right(connection, activity, "last").items()}

    def board(
        self, connection: Connection, classroom: Classroom, activity: Activity, audience: Audience
    ) -> LessonBoard:
        page = _page(activity)
        revealed = activity.answer_is_out
        firsts = _right(connection, activity, "first") if revealed and not page.opinion else {}
        tally = say_count(
            "{count} of {total} had it at the first try.",
            "{count} of {total} had it at the first try.",
            sum(firsts.values()),
            total=len(firsts),
        )
        return LessonBoard(
            audience=audience, setup=activity.setup, page=page, revealed=revealed, tally=tally if firsts else ""
        )


def lesson_step(game: str, slug: str) -> Step:
    """Raises InputError."""
    steps = {step.slug: step for step in GAMES[game].lesson}
    if slug not in steps:
        raise InputError("page", say("The lesson has no such step. It has {steps}.", steps=listed(steps)))
    return steps[slug]


def _page(activity: Activity, answer: str | None = None) -> StepPage:
    """It leads to no other step. Raises InputError if the answer cannot be read."""
    game = activity.setup.game.key
    step = lesson_step(game, activity.options["step"])
    puzzle = puzzle_of(GAMES[game], step)
    attempt = Attempt() if answer is None else Attempt(answer, puzzle.question.reply(answer))
    return StepPage(GAMES[game].lesson, step, puzzle, Place(), attempt, url_of=lambda _: "")


def _right(connection: Connection, activity: Activity, which: str) -> dict[str, bool]:
    """By student, whether that answer of theirs was right. Each different answer is judged once."""
    notes = class_notes(connection, activity.classroom_id, _note(activity))
    question = _page(activity).puzzle.question
    judged = {text: question.reply(text).right for text in {tries[which] for tries in notes.values()}}
    return {student: judged[tries[which]] for student, tries in notes.items()}


def _note(activity: Activity) -> str:
    return f"tries {activity.id}"
