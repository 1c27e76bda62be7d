"""The end of a match: who won, and who chose better."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from sqlalchemy import Connection

from engine.core.figures import money
from engine.core.messages import Figure, listed, say, sentences
from server.friends.match import Match
from server.storage.rounds import StoredRound, rounds_at
from server.storage.students import students_at
from server.web.cast import Sitter, cast_of, tinted


@dataclass(frozen=True)
class Standing:
    """`calls` counts a friend's own unhinted decisions, of which `best_calls` cost nothing. A computer has none."""

    sitter: Sitter
    total: float
    best_calls: int
    calls: int
    computer: bool
    takings: str
    won: bool


@dataclass(frozen=True)
class Result:
    """`standings` has the winner first, and `takings_heading` says what their totals count."""

    winner: str
    chooser: str
    takings_heading: str
    standings: Sequence[Standing]


def result_of(connection: Connection, match: Match) -> Result:
    setup = match.activity.setup
    cash = setup.game.scale.cash
    stored = rounds_at(connection, match.table_key)
    friends = {seat: friend for seat, (friend, _) in students_at(connection, match.table_key).items()}
    names = {seat: friend.name for seat, friend in friends.items()}
    tones = {seat: friend.number for seat, friend in friends.items()}
    totals = [round(total, 2) for total in stored[-1].tally.totals]
    standings = [
        Standing(
            sitter,
            total,
            *_calls(stored, sitter.seat),
            computer=sitter.seat not in names,
            takings=money(total) if cash else Figure(f"{total:g}"),
            won=total == max(totals),
        )
        for sitter, total in zip(tinted(cast_of(setup.for_seat(min(names)), names), tones), totals, strict=True)
    ]
    standings.sort(key=lambda standing: -standing.total)
    return Result(_who_won(standings), _who_chose_better(standings), say("Banked") if cash else say("Wins"), standings)


def _calls(stored: Sequence[StoredRound], seat: int) -> tuple[int, int]:
    """The best calls, and all of them."""
    verdicts = [verdict for one in stored for verdict in one.round.verdicts(seat) if verdict.weight]
    return sum(not verdict.cost for verdict in verdicts), len(verdicts)


def _who_won(standings: Sequence[Standing]) -> str:
    winners = [standing.sitter.name for standing in standings if standing.won]
    if len(winners) == 1:
        return say("{name} wins the match!", name=winners[0])
    return say("{names} share the match.", names=listed(winners, "and"))


def _who_chose_better(standings: Sequence[Standing]) -> str:
    """By the share of best calls, among the friends who made any call."""
    shares = {one: Fraction(one.best_calls, one.calls) for one in standings if one.calls}
    if len(shares) < 2:
        return ""
    best = [one for one, share in shares.items() if share == max(shares.values())]
    if len(best) == len(shares):
        return say("Nobody chose better than anyone else.")
    names = listed([one.sitter.name for one in best], "and")
    praise = say("{name} chose best.", name=names) if len(best) == 1 else say("{names} chose best.", names=names)
    return sentences(praise, "" if any(one.won for one in best) else say("The best calls do not always win."))
