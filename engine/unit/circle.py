"""The smallest duel that needs a mixed strategy, and its three rules that beat each other in a circle."""

from functools import cache

from ..core.messages import say, sentences
from ..dice.game import Dice

DUEL = Dice(sides=13, rolls=3, mode="duel")
RULES = ("bank-10", "bank-10-9", "bank-11-9")
NAMES = ("A", "B", "C")
DUELS = 100_000


@cache
def margins() -> tuple[tuple[int, ...], ...]:
    """[own rule][rival's rule]: the wins above half in `DUELS` duels, to the nearest win."""
    return tuple(tuple(round(DUELS * (DUEL.worths((own, rival))[0] - 0.5)) for rival in RULES) for own in RULES)


def balancing_weights(a_over_b: int, b_over_c: int, c_over_a: int) -> tuple[int, int, int]:
    """The equilibrium of a circle: each rule is played in proportion to the margin between the other two."""
    return b_over_c, c_over_a, a_over_b


def named_rules() -> str:
    named = (
        say("Rule {name}: {rule}.", name=name, rule=DUEL.name_strategy(rule))
        for name, rule in zip(NAMES, RULES, strict=True)
    )
    return sentences(*named)
