"""Two people's play of the same deals: who chose better, whoever won.

Once two choices differ, the players meet different positions, and different numbers of them. So each call is costed
where it was made, and the costs are added up. That sum is what a way of playing loses to best play, on average, and
a string of easy calls cannot improve it, as it would a share of best calls.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.coaching.coach import Grade, Verdict
from engine.coaching.rounds import Round
from engine.core.scale import TIE
from engine.teaching.attempt import Mark


class Hand(NamedTuple):
    """One person's play of a deal. There is no `payoff` where the computer finished the round."""

    played: Round
    counted: Sequence[Verdict]
    payoff: float | None


@dataclass(frozen=True)
class Side:
    """One person's play of every deal."""

    hands: Sequence[Hand]

    @staticmethod
    def of(rounds: Sequence[Round], others: Sequence[Round]) -> "Side":
        return Side([_hand(own, other) for own, other in zip(rounds, others, strict=True)])

    @property
    def mark(self) -> Mark:
        grades = [verdict.grade for hand in self.hands for verdict in hand.counted]
        return Mark(grades.count(Grade.BEST), len(grades) - grades.count(Grade.FORCED))

    @property
    def given_away(self) -> float:
        """Each cost is a share of its round's payoff range, so that dollars and wins can be added."""
        return sum(verdict.cost / hand.played.game.scale.span for hand in self.hands for verdict in hand.counted)

    def chose_better_than(self, other: "Side") -> bool:
        return self.given_away < other.given_away - TIE

    def rounds_ahead_of(self, other: "Side") -> int:
        """In how many rounds this side came out with more."""
        payoffs = ((own.payoff, theirs.payoff) for own, theirs in zip(self.hands, other.hands, strict=True))
        return sum(own is not None and theirs is not None and own > theirs + TIE for own, theirs in payoffs)


def _hand(own: Round, other: Round) -> Hand:
    """A run's last life can go in mid-round. That round counts only as far as both played it."""
    seat = own.setup.seat
    verdicts = own.verdicts(seat)
    if other.stand_ins(seat):
        verdicts = verdicts[: len(other.verdicts(seat))]
    return Hand(own, verdicts, None if own.stand_ins(seat) else own.game.payoffs(own.state)[seat])
