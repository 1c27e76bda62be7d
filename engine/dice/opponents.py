"""The dice strategies by name. `bank-5` banks from 5 on every roll, `bank-6-5-5-5-4` gives a face for each roll."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from ..core.fields import Field
from ..core.messages import listed
from ..core.strategies import EQUILIBRIUM, Character
from . import duel
from .bank_rule import BankRule, Threshold, solve_cash

CASH_RULE = "cash-rule"


def strategy_name(faces: Sequence[int]) -> str:
    return "bank-" + "-".join(map(str, faces if len(set(faces)) > 1 else faces[:1] or [1]))


@lru_cache(maxsize=512)
def rule_of(strategy: str, sides: int, rolls: int, cost: float, is_duel: bool) -> BankRule | None:
    if strategy == EQUILIBRIUM and is_duel:
        return duel.equilibrium(sides, rolls)
    if strategy in (EQUILIBRIUM, CASH_RULE):
        return solve_cash(sides, rolls, cost)[0]
    family, *parts = strategy.split("-")
    if family != "bank" or not parts or len(parts) not in (1, rolls - 1):
        return None
    rule = tuple(Threshold(Field("opponents", "A face to bank from", 1, sides).read(part)) for part in parts)
    return rule * (rolls - 1) if len(rule) == 1 else rule


def character(strategy: str, rule: BankRule, is_duel: bool) -> Character:
    if strategy == EQUILIBRIUM or (strategy == CASH_RULE and not is_duel):
        duellist = "Plays the equilibrium: no bank rule beats it more than half the time."
        return Character(EQUILIBRIUM, "Pip", "glasses", duellist if is_duel else "Banks whatever beats rolling on.")
    if strategy == CASH_RULE:
        return Character(
            strategy, "Cash", "top-hat", "Plays for the best average, and forgets that only winning counts."
        )
    faces = [threshold.face for threshold in rule]
    steps = listed([str(face) for face, _ in groupby(faces or [1])], "and then")
    return Character(strategy_name(faces), "Dial", "robot", f"Does as it was told: banks from {steps}.")
