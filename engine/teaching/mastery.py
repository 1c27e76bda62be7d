"""How far a player has come in one game, judged by recent decisions that tested something."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..coaching.accuracy import Score
from ..coaching.record import Decision
from ..core.variant import Variant
from .diagnosis import EVIDENCE

TRICKY = 0.05
"""The weight from which a decision counts towards mastery."""


@dataclass(frozen=True)
class Rung:
    """Earned by this accuracy over the last `count` tricky decisions."""

    name: str
    count: int
    accuracy: float = 0
    changed_rules: bool = False


LADDER = (Rung("Apprentice", 5), Rung("Contender", 12, 0.8), Rung("Sharp", 20, 0.9), Rung("Oddsmith", 12, 0.9, True))


@dataclass(frozen=True)
class Mastery:
    level: int
    name: str
    goal: str
    top: int = len(LADDER)


def mastery(kind: type[Variant], decisions: Sequence[Decision]) -> Mastery:
    tricky = [decision for decision in decisions[-EVIDENCE:] if decision.weight >= TRICKY]
    standard, name = kind.from_rules({}), "Newcomer"
    for level, rung in enumerate(LADDER):
        counted = [decision for decision in tricky if not rung.changed_rules or decision.setup.game != standard]
        score = sum((decision.score for decision in counted[-rung.count :]), Score())
        if score.decisions < rung.count or (score.accuracy or 0) < rung.accuracy:
            return Mastery(level, name, _goal(rung, score))
        name = rung.name
    return Mastery(len(LADDER), name, "This is the top level: you play well even when the rules change.")


def _goal(rung: Rung, score: Score) -> str:
    decisions = f"{rung.count} tricky decisions{' under changed rules' if rung.changed_rules else ''}"
    task = f"score {rung.accuracy:.0%} over {decisions}" if rung.accuracy else f"make {decisions}"
    so_far = f"you have made {score.decisions}" if score.decisions < rung.count else f"you are at {score}"
    return f"To reach {rung.name}, {task}{f' ({so_far})' if score.decisions else ''}."
