"""A player's place in a lesson, kept as a note."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.teaching.lesson import Step
from server.storage.notes import read_note, write_note


@dataclass(frozen=True)
class Place:
    """`done` has the slugs of the settled steps, and `at` the slug to come back to. `guess` is their opinion."""

    done: frozenset[str] = frozenset()
    at: str | None = None
    guess: float | None = None

    def after(self, lesson: Sequence[Step], step: Step, settled: bool) -> "Place":
        """Stay on an unsettled step. Otherwise go to the next still to do, wrapping round to any that was skipped."""
        if not settled:
            return replace(self, at=step.slug)
        done = self.done | {step.slug}
        index = lesson.index(step)
        waiting = (other.slug for other in (*lesson[index:], *lesson[:index]) if other.slug not in done)
        return Place(done, next(waiting, lesson[(index + 1) % len(lesson)].slug), self.guess)

    def joined(self, other: "Place", lesson: Sequence[Step]) -> "Place":
        """The steps done in either. It goes on from the place of the one that had done more, with its guess if any."""
        ahead = max(self, other, key=lambda place: (len(place.done), place.at is not None))
        guess = next((place.guess for place in (ahead, self, other) if place.guess is not None), None)
        both = Place(self.done | other.done, ahead.at, guess)
        settled = next((step for step in lesson if step.slug == both.at and step.slug in both.done - ahead.done), None)
        return both.after(lesson, settled, settled=True) if settled else both


def read_place(connection: Connection, player_id: str, kind: type[AnyGame]) -> Place:
    """Steps that the lesson no longer has are left out."""
    note = read_note(connection, player_id, _note(kind), {})
    slugs = {step.slug for step in kind.lesson}
    done = frozenset(slugs.intersection(note.get("done", ())))
    return Place(done, note["at"] if note.get("at") in slugs else None, note.get("guess"))


def write_place(connection: Connection, player_id: str, kind: type[AnyGame], place: Place) -> None:
    """Replaces this player's place in this game's lesson."""
    write_note(connection, player_id, _note(kind), {"done": sorted(place.done), "at": place.at, "guess": place.guess})


def lesson_progress(connection: Connection, player_id: str, kind: type[AnyGame]) -> tuple[int, int]:
    """Steps done, and steps in all."""
    return len(read_place(connection, player_id, kind).done), len(kind.lesson)


def _note(kind: type[AnyGame]) -> str:
    return f"lesson:{kind.key}"
