"""A run, as homework. It has one try, and is done whether it is won or lost."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.run_course import Tier
from server.homework.desk import Desk, Scene
from server.homework.problems import first_answers
from server.run.records import Standing, StoredRun, picked_run
from server.run.screen import run_screen
from server.run.steps import NEW, Runner
from server.sets.steps import Reply
from server.storage.attempts import StoredAttempt, read_attempt


@dataclass(frozen=True)
class _SetRunner(Runner):
    """A runner with only the one run."""

    current: StoredRun

    def latest(self) -> StoredRun:
        return self.current


def work_at(desk: Desk, form: Mapping[str, str] | None) -> Scene:
    setup = Setup.from_key(desk.task.setup)
    stored = read_attempt(desk.connection, desk.student.id, desk.task.attempt_name) or _new_run(desk, setup)
    runner = _SetRunner(desk.connection, desk.student.id, GAMES[setup.game.key], Standing([]), StoredRun(stored))
    plays = form is not None and form.get("turn") != NEW and "give_up" not in form
    reply = runner.step(form) if form is not None and plays else Reply(stored)
    if reply.fresh:
        desk.record(first_answers(reply.stored), reply.stored.attempt.finished)
    screen = replace(run_screen(runner, reply), homework_url=desk.list_url)
    context = {"screen": screen, "setup": setup, "url": desk.url()}
    return Scene(
        "homework/run.html", "run/table.html", context, bool(reply.entry.error), bool(reply.entry.text), reply.note
    )


def _new_run(desk: Desk, setup: Setup) -> StoredAttempt:
    """The page's first load picks the deals, so they are remembered by the time that a lock is taken."""
    run = picked_run(GAMES[setup.game.key], Tier(desk.task.details["tier"]), desk.seed)
    return StoredAttempt(desk.task.attempt_name, run.attempt, "", run.details)
