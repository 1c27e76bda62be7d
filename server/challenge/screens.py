"""What a challenge's pages show. Only a `Result` holds anyone's choices, and it needs a finished try."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from engine.core.figures import percent
from engine.core.messages import as_name, say
from engine.core.scale import digits_apart
from engine.core.setup import Setup
from engine.teaching.attempt import Mark, Played
from server.challenge.comparison import Hand, Side
from server.play.learner import still_to_discover
from server.sets.screen import ShownCall
from server.storage.attempts import StoredAttempt
from server.storage.challenges import Challenge
from server.web.commentary import Commentary


class Invitation(NamedTuple):
    """All that may be known of a challenge before playing it. `setup` is that of its first round."""

    token: str
    name: str
    setup: Setup
    rounds: int
    rules_change: bool
    days_left: int

    @staticmethod
    def to(challenge: Challenge) -> "Invitation":
        setups = [played.setup for played in challenge.rounds]
        rules_change = len({setup.key for setup in setups}) > 1
        return Invitation(
            challenge.token, as_name(challenge.name), setups[0], len(setups), rules_change, challenge.days_left
        )


class Standing(NamedTuple):
    """How a try stands, in a sentence. `friend` picks it out among the challenge's tries."""

    friend: str
    name: str
    finished: bool
    words: str


class Column(NamedTuple):
    """One person's figures for the whole challenge."""

    name: str
    chose_better: bool
    mark: Mark
    given_away: str


class ShownHand(NamedTuple):
    calls: Sequence[ShownCall]
    outcome: str


class Pair(NamedTuple):
    """A deal as the reader and the other played it. `token` is that of the friend's round, by which to check it."""

    setup: Setup
    hands: tuple[ShownHand, ShownHand]
    token: str
    cut_short: bool


@dataclass(frozen=True)
class Result:
    """The reader's column is the first."""

    headline: str
    moral: str
    columns: tuple[Column, Column]
    pairs: Sequence[Pair]

    @property
    def calls_differ(self) -> bool:
        own, other = self.columns
        return own.mark.calls != other.mark.calls


def friend_key(stored: StoredAttempt) -> str:
    return stored.token[:6]


def standing_of(challenge: Challenge, stored: StoredAttempt, reader: str) -> Standing:
    attempt = stored.attempt
    if attempt.finished:
        words = _headline(*_sides(challenge, stored, reader), _other_name(challenge, stored, reader))
    else:
        words = say("On round {number} of {rounds}", number=len(attempt.work), rounds=len(challenge.rounds))
    return Standing(friend_key(stored), as_name(stored.details["name"]), attempt.finished, words)


def result_of(connection: Connection, challenge: Challenge, stored: StoredAttempt, reader: str) -> Result:
    """Of a finished try, for its friend or for the maker."""
    own, other = _sides(challenge, stored, reader)
    name = _other_name(challenge, stored, reader)
    withheld = still_to_discover(connection, reader, type(challenge.rounds[0].game))
    pairs = []
    for problem, (mine, theirs) in enumerate(zip(own.hands, other.hands, strict=True)):
        token = stored.round_token(problem)
        hands = (
            _shown(mine, "", withheld, "" if reader == challenge.maker else token),
            _shown(theirs, name or say("your friend"), withheld, ""),
        )
        pairs.append(Pair(mine.played.setup, hands, token, cut_short=None in (mine.payoff, theirs.payoff)))
    columns = _column(say("You"), own, other), _column(name or say("Your friend"), other, own)
    return Result(_headline(own, other, name), _moral(own, other), columns, pairs)


def _sides(challenge: Challenge, stored: StoredAttempt, reader: str) -> tuple[Side, Side]:
    """The reader's, and then the other's."""
    tried = [work.round for work in stored.attempt.work if isinstance(work, Played)]
    maker = Side.of(challenge.rounds, tried)
    friend = Side.of(tried, challenge.rounds)
    return (maker, friend) if reader == challenge.maker else (friend, maker)


def _other_name(challenge: Challenge, stored: StoredAttempt, reader: str) -> str:
    return as_name(stored.details["name"] if reader == challenge.maker else challenge.name)


def _headline(own: Side, other: Side, name: str) -> str:
    if own.chose_better_than(other):
        return say("You chose better!")
    if other.chose_better_than(own):
        return say("{name} chose better", name=name) if name else say("Your friend chose better")
    return say("A dead heat")


def _moral(own: Side, other: Side) -> str:
    """What the figures beside the headline might otherwise seem to deny."""
    better, worse = (own, other) if own.chose_better_than(other) else (other, own)
    if not better.chose_better_than(worse):
        return say("Your slips cost exactly the same.") if own.given_away else say("Neither of you put a foot wrong.")
    if worse.rounds_ahead_of(better) > better.rounds_ahead_of(worse):
        return say("The worse calls won more this time. That was luck, and luck does not count here.")
    if not better.given_away:
        return say("The deals were the same, and only one of you never slipped.")
    return say("You both slipped. What counts is how much the slips cost, not how many there were.")


def _column(name: str, side: Side, other: Side) -> Column:
    digits = digits_apart(100 * side.given_away, 100 * other.given_away, 1, 1e-6)
    given_away = percent(side.given_away, digits)
    return Column(name, side.chose_better_than(other), side.mark, given_away)


def _shown(hand: Hand, who: str, withheld: bool, token: str) -> ShownHand:
    setup = hand.played.setup
    calls = [
        ShownCall(Commentary(setup, verdict, who, withheld), token, step) for step, verdict in enumerate(hand.counted)
    ]
    return ShownHand(calls, _outcome(hand))


def _outcome(hand: Hand) -> str:
    scale = hand.played.game.scale
    if hand.payoff is None:
        return say("Stopped here")
    if scale.cash:
        return say("Took {amount}", amount=scale.show(hand.payoff))
    return {0.0: say("Lost"), 1.0: say("Won")}.get(hand.payoff, say("Tied"))
