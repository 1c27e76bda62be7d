"""The pot table as it stands. Nothing is hidden, so a seat's view is the whole state."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Toss:
    seat: int
    pot: int
    bet: int
    heads: bool

    @property
    def pot_after(self) -> int:
        return self.pot + self.bet if self.heads else self.pot - self.bet


@dataclass(frozen=True)
class PotState:
    """Once the round is `over`, `mover` is the seat that would have been next."""

    pot: int
    mover: int
    tosses: tuple[Toss, ...] = ()
    over: bool = False


@dataclass(frozen=True)
class PotView:
    seat: int
    table: PotState

    @property
    def latest_tosses(self) -> tuple[Toss, ...]:
        """This seat's last toss and all that followed it."""
        tosses = self.table.tosses
        last_own = next((index for index in reversed(range(len(tosses))) if tosses[index].seat == self.seat), 0)
        return tosses[last_own:]
