"""What the fairness page shows of a finished round."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.coaching.rounds import Round
from engine.core.deal import DECIMALS, fingerprint
from engine.core.figures import number


class ShownDraw(NamedTuple):
    label: str
    fraction: str
    seen: str


@dataclass(frozen=True)
class Proof:
    seed: str
    fingerprint: str
    draws: list[ShownDraw]

    @staticmethod
    def of(played: Round) -> "Proof":
        """All that is needed to redo the round's draws."""
        draws = [
            ShownDraw(chance.label, number(fraction, DECIMALS), chance.show(fraction))
            for chance, fraction in played.draws().items()
        ]
        return Proof(played.seed, fingerprint(played.seed), draws)

    @property
    def labels(self) -> list[str]:
        return [draw.label for draw in self.draws]
