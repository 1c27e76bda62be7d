"""How far a player has come in one game, judged by recent decisions that tested something."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ..coaching.accuracy import Score
from ..coaching.record import Decision
from ..core.figures import percent
from ..core.messages import say, say_count
from .diagnosis import EVIDENCE
from .protocol import Teaching

TRICKY = 0.05
"""The weight from which a decision counts towards mastery."""


@dataclass(frozen=True)
class Rung:
    """Earned by this accuracy over the last `count` tricky decisions."""

    name: str
    count: int
    accuracy: float = 0
    changed_rules: bool = False


LADDER = (
    Rung(say("Apprentice"), count=5),
    Rung(say("Contender"), count=12, accuracy=0.8),
    Rung(say("Sharp"), count=20, accuracy=0.9),
    Rung(say("Oddsmith"), count=12, accuracy=0.9, changed_rules=True),
)


@dataclass(frozen=True)
class Mastery:
    """`level` counts the rungs earned, out of `top`. `goal` says what the next one takes."""

    level: int
    name: str
    goal: str
    top: int = len(LADDER)


def mastery(kind: type[Teaching], decisions: Sequence[Decision]) -> Mastery:
    """The level that a player's decisions in one game have earned. They come oldest first."""
    tricky = [decision for decision in decisions[-EVIDENCE:] if decision.weight >= TRICKY]
    stretches = cache(kind.tutor().stretches)
    name: str = say("Newcomer")
    for level, rung in enumerate(LADDER):
        counted = [decision for decision in tricky if not rung.changed_rules or stretches(decision.setup.game)]
        score = sum((decision.score for decision in counted[-rung.count :]), Score())
        if score.decisions < rung.count or (score.accuracy or 0) < rung.accuracy:
            return Mastery(level, name, _goal(rung, score))
        name = rung.name
    return Mastery(len(LADDER), name, say("This is the top level: you play well even when the rules change."))


def _goal(rung: Rung, score: Score) -> str:
    goal = {"level": rung.name, "task": _task(rung)}
    if not score.decisions:
        return say("To reach {level}, {task}.", **goal)
    if score.decisions < rung.count:
        return say("To reach {level}, {task} (you have made {made}).", made=score.decisions, **goal)
    return say("To reach {level}, {task} (you are at {accuracy}).", accuracy=score.text, **goal)


def _task(rung: Rung) -> str:
    if not rung.accuracy:
        return say_count("make {count} tricky decision", "make {count} tricky decisions", rung.count)
    if rung.changed_rules:
        return say_count(
            "score {accuracy} over {count} tricky decision under changed rules",
            "score {accuracy} over {count} tricky decisions under changed rules",
            rung.count,
            accuracy=percent(rung.accuracy),
        )
    return say_count(
        "score {accuracy} over {count} tricky decision",
        "score {accuracy} over {count} tricky decisions",
        rung.count,
        accuracy=percent(rung.accuracy),
    )
