"""What one seat's page shows of a table. Templates get this and never the round, so they cannot leak it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from engine.coaching import coach
from engine.coaching.accuracy import Score
from engine.coaching.ledger import Ledger
from engine.core.deal import fingerprint
from engine.core.messages import say_count
from engine.core.setup import Setup
from engine.teaching.discovery import Question, is_ready
from engine.teaching.mastery import Mastery
from server.play.coaching import QUIET, Coaching
from server.play.entry import Entry
from server.play.learner import discovery_of
from server.play.standing import Standing
from server.play.table import Table, turn_mark
from server.storage.rounds import StoredRound, Tally
from server.web.cast import Sitter, cast_of, tinted
from server.web.commentary import Commentary


class SkillAndLuck(NamedTuple):
    """The sums over the finished rounds at a table. `span` says how many those are."""

    skill: str
    luck: str
    span: str
    costly: bool


class Graded(NamedTuple):
    """A verdict, and the step of its round at which the move was made."""

    commentary: Commentary
    step: int


@dataclass(frozen=True)
class Screen:
    """`view` is None before the first round. `verdicts` are newest first. `fresh` plays the animations.
    `resumes` says that the next round is one left unfinished on another device. `token` is empty until the round
    is public, and `round_token` is for the routes that check that for themselves.
    `promoted` says that the verdicts just heard earned a new level.

    While the coach is `silent`, everything from which a grade could be worked out is left empty.
    """

    setup: Setup
    cast: Sequence[Sitter]
    turn: str
    next_fingerprint: str
    coaching: Coaching
    silent: bool = False
    score: Score | None = None
    mastery: Mastery | None = None
    promoted: bool = False
    number: int = 0
    view: Any = None
    to_move: bool = False
    finished: bool = False
    company: bool = False
    fixed_length: bool = False
    has_moved: bool = False
    payoffs: tuple[float, ...] = ()
    verdicts: Sequence[Graded] = ()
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
    round_token: str = ""
    newcomer: bool = False
    may_have_news: bool = False

    @property
    def between_rounds(self) -> bool:
        return self.view is None or bool(self.payoffs)

    @property
    def has_next_round(self) -> bool:
        """Whether the next step is to start one."""
        return self.between_rounds and not self.finished

    @property
    def heard_each_verdict(self) -> bool:
        """Whether the `earlier` verdicts have had their turn in the bubble."""
        return self.coaching is Coaching.EVERY_MOVE

    @property
    def moral(self) -> str:
        """The ledger's closing sentence."""
        return self.ledger.moral(self.setup.game.scale) if self.ledger else ""

    @property
    def has_numbers(self) -> bool:
        return self.score is not None and bool(self.score.decisions or self.setup.seat in self.tally.ledgers)

    @property
    def latest(self) -> Graded | None:
        """The verdict in the coach's bubble, unless a hint has taken its place."""
        return self.verdicts[0] if self.verdicts and not self.hint else None

    @property
    def earlier(self) -> Sequence[Graded]:
        """The verdicts that are not in the bubble."""
        return self.verdicts[1:] if self.latest else self.verdicts

    @property
    def quiet(self) -> str:
        """What the coach says in place of the verdicts that it holds back, if there are any."""
        return QUIET[self.coaching] if self.silent and self.has_moved else ""

    @property
    def may_ask(self) -> bool:
        return bool(self.quiet) and self.coaching is Coaching.WHEN_ASKED

    @property
    def held(self) -> bool:
        return self.coaching is Coaching.HELD

    @property
    def next_hint(self) -> int | None:
        """The level of hint that may be asked for, if any."""
        return None if self.held or self.hint_level >= coach.REVEAL else self.hint_level + 1

    @property
    def question(self) -> Question | None:
        """What a newcomer is asked between rounds, once they have seen enough to guess."""
        discovery = discovery_of(type(self.setup.game))
        if discovery and self.newcomer and self.between_rounds and self.score and is_ready(self.score):
            return discovery.question(self.setup)
        return None

    @property
    def veils_worth(self) -> bool:
        """Whether the ledger's first figure is the very thing that the player is to find."""
        discovery = discovery_of(type(self.setup.game))
        return self.newcomer and discovery is not None and discovery.asks_for_worth(self.setup)

    @property
    def skill_and_luck(self) -> SkillAndLuck | None:
        total = self.tally.ledgers.get(self.setup.seat)
        if total is None:
            return None
        scale = self.setup.game.scale
        if scale.cash:
            span = say_count("in {count} round", "in {count} rounds", self.tally.rounds)
        else:
            span = say_count("wins in {count} round", "wins in {count} rounds", self.tally.rounds)
        return SkillAndLuck(*total.skill_and_luck(scale), span, costly=bool(total.cost))


def screen_of(
    table: Table, stored: StoredRound | None, seat: int, standing: Standing, asked: bool = False, fresh: bool = False
) -> Screen:
    """What `seat` may see of that round, with its `standing`. If it has `asked`, a quiet coach speaks."""
    setup = table.setup.for_seat(seat)
    between_rounds = stored is None or stored.round.over
    speaks = table.coaching.speaks(between_rounds, asked)
    newcomer = table.learner is not None and table.learner.newcomer
    screen = partial(
        Screen,
        setup,
        _cast(table, setup),
        turn_mark(stored, seat),
        fingerprint(_next_seed(table, stored)) if between_rounds and not table.finished(stored) else "",
        table.coaching,
        silent=not speaks,
        score=standing.score if speaks else None,
        mastery=standing.mastery if speaks else None,
        company=bool(table.names),
        fixed_length=table.rounds is not None,
        newcomer=newcomer,
        fresh=fresh,
    )
    if stored is None:
        return screen()
    played = stored.round
    view = played.view(seat)
    over = played.over
    public = over and not table.sealed
    verdicts = played.graded(seat)
    comment = partial(Commentary, setup, withheld=newcomer, at_ease=standing.calls.at_ease)
    graded = [Graded(comment(verdict), step) for step, verdict in verdicts.items()]
    just_heard = graded[-1:] if table.coaching is Coaching.EVERY_MOVE else graded
    new_calls = sum(commentary.verdict.score.decisions for commentary, _ in just_heard)
    level = stored.hints.get(seat, 0)
    return screen(
        number=stored.number,
        view=view,
        to_move=seat in played.to_move,
        finished=table.finished(stored),
        has_moved=bool(verdicts),
        payoffs=played.game.payoffs(played.state) if over else (),
        verdicts=graded[::-1] if speaks else (),
        promoted=speaks and standing.rose_with(new_calls),
        hint_level=level,
        hint=coach.hint(setup, view, level) if level and not asked else "",
        ledger=played.ledger(seat) if over and speaks else None,
        tally=stored.tally if speaks else replace(stored.tally, ledgers={}),
        fingerprint=fingerprint(played.seed),
        seed=played.seed if public else "",
        token=stored.token if public else "",
        resumes=bool(stored.waiting),
        round_token=stored.token,
        may_have_news=table.may_have_news(stored),
    )


def _cast(table: Table, setup: Setup) -> list[Sitter]:
    others = {seat: name for seat, name in table.names.items() if seat != setup.seat}
    cast = cast_of(
        setup if table.computers in ("", setup.opponents) else replace(setup, opponents=table.computers), others
    )
    return tinted(cast, table.tones) if table.tones else cast


def _next_seed(table: Table, stored: StoredRound | None) -> str:
    if stored and stored.waiting:
        return stored.waiting[0].seed
    return table.seed(stored.number + 1 if stored else 1)
