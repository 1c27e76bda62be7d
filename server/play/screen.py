"""What one seat's page shows of a table. Templates get this and never the round, so they cannot leak it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engine.coaching import coach
from engine.coaching.accuracy import Score
from engine.coaching.coach import Verdict
from engine.coaching.ledger import Ledger
from engine.core.deal import fingerprint
from engine.core.setup import Setup
from server.play.coaching import Coaching
from server.play.entry import Entry
from server.play.table import Table, turn_mark
from server.storage.rounds import StoredRound, Tally
from server.web.cast import Sitter, cast_of


@dataclass(frozen=True)
class Screen:
    """`view` is None before the first round. `verdicts` are newest first. `fresh` plays the animations.
    `resumes` says that the next round is one left unfinished on another device.

    While the coach is `silent`, everything from which a grade could be worked out is left empty.
    """

    setup: Setup
    cast: Sequence[Sitter]
    turn: str
    next_fingerprint: str
    coaching: Coaching
    silent: bool = False
    score: Score | None = None
    number: int = 0
    view: Any = None
    to_move: bool = False
    finished: bool = False
    company: bool = False
    has_moved: bool = False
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
    resumes: bool = False

    @property
    def between_rounds(self) -> bool:
        return self.view is None or bool(self.payoffs)


def screen_of(table: Table, stored: StoredRound | None, seat: int, score: Score, asked: bool = False) -> Screen:
    setup, number = table.setup.for_seat(seat), stored.number if stored else 0
    speaks = table.coaching.speaks(stored is None or stored.round.over, asked)
    cast = cast_of(
        replace(setup, opponents=table.computers) if table.computers else setup,
        {other: name for other, name in table.names.items() if other != seat},
    )
    waiting = stored.waiting if stored else ()
    promised = fingerprint(waiting[0].seed if waiting else table.seed(number + 1))
    screen = Screen(
        setup,
        cast,
        turn_mark(stored, seat),
        promised,
        table.coaching,
        not speaks,
        score if speaks else None,
        company=bool(table.names),
    )
    if stored is None:
        return screen
    played, view, level = stored.round, stored.round.view(seat), stored.hints.get(seat, 0)
    public, verdicts, tally = played.over and not table.sealed, played.verdicts(seat)[::-1], stored.tally
    return replace(
        screen,
        number=number,
        view=view,
        to_move=seat in played.to_move,
        finished=table.finished(stored),
        has_moved=bool(verdicts),
        payoffs=played.game.payoffs(played.state) if played.over else (),
        verdicts=verdicts if speaks else (),
        hint_level=level,
        hint=coach.hint(setup, view, level) if level and not asked else "",
        ledger=played.ledger(seat) if played.over and speaks else None,
        tally=tally if speaks else replace(tally, ledgers={}),
        fingerprint=fingerprint(played.seed),
        seed=played.seed if public else "",
        token=stored.token if public else "",
        resumes=bool(waiting),
    )
