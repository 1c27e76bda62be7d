"""What the review's lists say of a player's choices and rounds."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.coaching.coach import COSTLY, Grade
from engine.core.messages import say, say_count, sentences
from server.storage.history import PastRound


@dataclass(frozen=True)
class Tally:
    """`counts` has how many moves got each grade, and `scored` how many of them count towards accuracy."""

    counts: Mapping[str, int]
    scored: int

    @property
    def best(self) -> int:
        return self.counts.get(Grade.BEST, 0)

    @property
    def costly(self) -> dict[Grade, int]:
        """The costly grades that were given, the worst first, with their counts."""
        return {grade: self.counts[grade] for grade in COSTLY if self.counts.get(grade)}

    @property
    def missed(self) -> int:
        return sum(self.costly.values())

    @property
    def summary(self) -> str:
        if self.missed:
            record = say(
                "You found the best move {found} and missed it {missed}.",
                found=_times(self.best),
                missed=_times(self.missed),
            )
            return sentences(record, say("The costliest come first."))
        if self.best:
            record = say_count("No mistakes in {count} decision.", "No mistakes in {count} decisions.", self.best)
            return sentences(record, say("A drill will find you something harder."))
        return say("Nothing to review yet. Play a few rounds, and any slips will be waiting here.")

    @property
    def unscored(self) -> str:
        """Why accuracy counts fewer decisions than the summary does, or nothing if it does not."""
        hinted = self.best + self.missed - self.scored
        if hinted <= 0:
            return ""
        return sentences(
            say_count("That includes {count} hinted move.", "That includes {count} hinted moves.", hinted),
            say_count(
                "Your accuracy leaves hinted moves out, so it counts {count} decision.",
                "Your accuracy leaves hinted moves out, so it counts {count} decisions.",
                self.scored,
            ),
        )


@dataclass(frozen=True)
class RoundSummary:
    token: str
    made_at: float
    result: str
    cost: str
    changes: str

    @staticmethod
    def of(past: PastRound) -> "RoundSummary":
        return RoundSummary(past.token, past.made_at, _result(past), _cost(past), past.setup.changes)


def _times(count: int) -> str:
    return say_count("{count} time", "{count} times", count)


def _result(past: PastRound) -> str:
    scale = past.setup.game.scale
    if scale.cash:
        return say("{winnings}.", winnings=scale.figure(past.ledger.result))
    if past.ledger.result == 1:
        return say("Won.")
    return say("Tied.") if past.ledger.result else say("Lost.")


def _cost(past: PastRound) -> str:
    if not past.ledger.cost:
        return say("No choice cost you anything.")
    return say("Your choices cost {amount}.", amount=past.setup.game.scale.amount(past.ledger.cost))
