"""What a player has begun and not finished: a run, a round, a lesson or a test."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from flask import url_for
from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.core.messages import say, say_count
from engine.core.setup import Setup
from engine.games import GAMES
from engine.teaching.drill_state import TEST_LENGTH, Form
from server.drill.records import all_drills, note_name
from server.learn.place import lesson_progress
from server.run.records import standing_of
from server.storage.notes import lesson_note, note_times
from server.storage.owners import last_open_round
from server.web.links import setup_url


@dataclass(frozen=True)
class Unfinished:
    kind: type[AnyGame]
    words: str
    url: str
    left_at: float


def last_unfinished(connection: Connection, player_id: str) -> Unfinished | None:
    """The one that was left most recently."""
    times = note_times(connection, player_id)
    found = [*_round(connection, player_id)]
    for kind in GAMES.values():
        found += _run(connection, player_id, kind)
        found += _lesson(connection, player_id, kind, times)
        found += _tests(connection, player_id, kind, times)
    return max(found, key=lambda one: one.left_at, default=None)


def _round(connection: Connection, player_id: str) -> Iterator[Unfinished]:
    if left := last_open_round(connection, player_id):
        setup = Setup.from_key(left.setup)
        words = say("Your round is waiting for your move.")
        yield Unfinished(GAMES[setup.game.key], words, setup_url("play.table", setup), left.moved_at)


def _run(connection: Connection, player_id: str, kind: type[AnyGame]) -> Iterator[Unfinished]:
    if run := standing_of(connection, player_id, kind).unfinished:
        words = say_count(
            "Your run is at stage {stage} of {stages}, with {count} life left.",
            "Your run is at stage {stage} of {stages}, with {count} lives left.",
            run.lives,
            stage=run.stage,
            stages=run.stages,
        )
        yield Unfinished(kind, words, url_for("run.page", kind=kind), run.moved_at)


def _lesson(
    connection: Connection, player_id: str, kind: type[AnyGame], times: Mapping[str, float]
) -> Iterator[Unfinished]:
    done, steps = lesson_progress(connection, player_id, kind)
    if lesson_note(kind.key) in times and done < steps:
        words = say("Your lesson has {done} of {steps} steps done.", done=done, steps=steps)
        yield Unfinished(kind, words, url_for("learn.lesson", kind=kind), times[lesson_note(kind.key)])


def _tests(
    connection: Connection, player_id: str, kind: type[AnyGame], times: Mapping[str, float]
) -> Iterator[Unfinished]:
    for test in all_drills(connection, player_id, kind, Form.TEST):
        if test.question:
            number = len(test.answers) + 1
            words = say("Your test is at question {number} of {length}.", number=number, length=TEST_LENGTH)
            url = setup_url("drill.drill", test.setup, drill=test.form)
            yield Unfinished(kind, words, url, times.get(note_name(test), 0.0))
