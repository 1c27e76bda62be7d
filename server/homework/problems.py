"""A test or some rounds, as homework: an attempt at a problem set, with a hint on offer or its answers held."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from engine.coaching import coach
from engine.coaching.coach import Grade
from engine.core.setup import Setup
from engine.teaching.attempt import Attempt
from engine.teaching.homework import FirstAnswer, Marking, TaskKind
from engine.teaching.problem_set import Dealt, ProblemSet
from engine.teaching.run_deals import seed_for
from server.homework.desk import Desk, Scene
from server.sets.screen import ProblemScreen, problem_screen
from server.sets.steps import Reply, take_step, turn_of
from server.storage.attempts import StoredAttempt, read_attempt, save_attempt
from server.storage.homework import Task


def work_at(desk: Desk, form: Mapping[str, str] | None) -> Scene:
    stored = read_attempt(desk.connection, desk.student.id, desk.task.attempt_name) or _new_attempt(desk)
    reply = Reply(stored) if form is None else _step(desk, stored, form)
    screen = replace(problem_screen(desk.connection, desk.student.id, reply), unaided=not _may_help(desk.task))
    context = {
        "screen": _without_answers(screen) if desk.chore.held else screen,
        "hint": _hint(reply.stored),
        "offers_hint": _offers_hint(desk, reply.stored),
    }
    entry = reply.entry
    return Scene(
        "homework/problems.html",
        "homework/problems_table.html",
        context,
        bool(entry.error),
        bool(entry.text),
        reply.note,
    )


def first_answers(stored: StoredAttempt) -> dict[int, FirstAnswer]:
    """One for each problem that is over, by its place in the task."""
    attempt = stored.attempt
    order: Sequence[int] = stored.details.get("order") or range(len(attempt.problem_set))
    return {
        order[place]: FirstAnswer(
            text=" ".join(verdict.action for verdict in work.verdicts),
            right=all(verdict.grade in (Grade.BEST, Grade.FORCED) for verdict in work.verdicts),
            hinted=place in stored.details.get("hinted", ()),
        )
        for place, work in enumerate(attempt.work)
        if work.over
    }


def _new_attempt(desk: Desk) -> StoredAttempt:
    """It has no source, so that nothing held back can show in a score."""
    task = desk.task
    order = list(range(task.length))
    if task.kind is TaskKind.TEST:
        Random(desk.seed).shuffle(order)
        common = ProblemSet.from_json(task.details).problems
        problems = tuple(common[item] for item in order)
    else:
        problems = tuple(Dealt(Setup.from_key(task.setup), seed_for(desk.seed, f"round {item}")) for item in order)
    return StoredAttempt(task.attempt_name, Attempt(ProblemSet(desk.seed, problems)), "", {"order": order})


def _step(desk: Desk, stored: StoredAttempt, form: Mapping[str, str]) -> Reply:
    if "hint" in form:
        wanted = form.get("turn") == turn_of(stored) and _offers_hint(desk, stored)
        return Reply(_hinted(desk, stored) if wanted else stored)
    reply = take_step(desk.connection, desk.student.id, stored, form)
    if not reply.fresh:
        return reply
    stored = reply.stored
    if desk.chore.held and desk.task.kind is TaskKind.TEST and not (stored.attempt.to_move or stored.attempt.closed):
        stored = save_attempt(desk.connection, desk.student.id, stored, stored.attempt.go_on())  # Nothing to read.
    desk.record(first_answers(stored), stored.attempt.finished)
    return replace(reply, stored=stored)


def _may_help(task: Task) -> bool:
    """Only where help can change no marks, and gives nothing away."""
    return not task.held and task.marking is Marking.COMPLETION


def _offers_hint(desk: Desk, stored: StoredAttempt) -> bool:
    return _may_help(desk.task) and stored.attempt.to_move and not _hint(stored)


def _hinted(desk: Desk, stored: StoredAttempt) -> StoredAttempt:
    attempt = stored.attempt
    hinted = sorted({*stored.details.get("hinted", ()), len(attempt.work) - 1})
    noted = replace(stored, details={**stored.details, "hinted": hinted, "hint_step": attempt.step})
    return save_attempt(desk.connection, desk.student.id, noted, attempt)


def _hint(stored: StoredAttempt) -> str:
    work = stored.attempt.current
    if work is None or stored.details.get("hint_step") != stored.attempt.step:
        return ""
    return coach.hint(work.setup, work.view, coach.NUDGE)


def _without_answers(screen: ProblemScreen) -> ProblemScreen:
    """A round's token leads to its replay, which has the verdicts."""
    return replace(screen, calls=(), token="")
