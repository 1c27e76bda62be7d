"""What one seat's page shows of a table. Templates get this and never the round, so they cannot leak it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engine import coach
from engine.accuracy import Score
from engine.coach import Verdict
from engine.deal import fingerprint
from engine.ledger import Ledger
from engine.setup import Setup
from server.play.cast import Sitter, cast_of
from server.play.table import Table, turn_mark
from server.storage.rounds import StoredRound, Tally


@dataclass(frozen=True)
class Entry:
    """What the player last typed into the move form, and what was wrong with it."""

    text: str = ""
    error: str = ""


@dataclass(frozen=True)
class Screen:
    """`view` is None before the first round. `verdicts` are newest first. `fresh` plays the animations."""

    setup: Setup
    cast: Sequence[Sitter]
    turn: str
    next_fingerprint: str
    score: Score
    number: int = 0
    view: Any = None
    to_move: bool = False
    payoffs: tuple[float, ...] = ()
    verdicts: Sequence[Verdict] = ()
    hint_level: int = 0
    hint: str = ""
    ledger: Ledger | None = None
    tally: Tally = field(default_factory=Tally)
    fingerprint: str = ""
    seed: str = ""
    token: str = ""
    fresh: bool = False
    note: str = ""
    entry: Entry = field(default_factory=Entry)

    @property
    def between_rounds(self) -> bool:
        return self.view is None or bool(self.payoffs)


def screen_of(
    table: Table, stored: StoredRound | None, seat: int, score: Score, people: Mapping[int, str] | None = None
) -> Screen:
    setup = table.setup.for_seat(seat)
    number = stored.number if stored else 0
    screen = Screen(setup, cast_of(setup, people), turn_mark(stored, seat), fingerprint(table.seed(number + 1)), score)
    if stored is None:
        return screen
    played, view, level = stored.round, stored.round.view(seat), stored.hints.get(seat, 0)
    public = played.over and not table.sealed
    return replace(
        screen,
        number=number,
        view=view,
        to_move=seat in played.to_move,
        payoffs=played.game.payoffs(played.state) if played.over else (),
        verdicts=played.verdicts(seat)[::-1],
        hint_level=level,
        hint=coach.hint(setup, view, level) if level else "",
        ledger=played.ledger(seat) if played.over and seat in played.people else None,
        tally=stored.tally,
        fingerprint=fingerprint(played.seed),
        seed=played.seed if public else "",
        token=stored.token if public else "",
    )
