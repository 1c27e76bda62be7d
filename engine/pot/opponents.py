"""The pot's strategies by name. `finish-from-N` and `leave-N` take any number of chips."""

from functools import lru_cache

from ..core.fields import Field
from ..core.strategies import EQUILIBRIUM, Character
from . import book, chain
from .chain import Policy

LOGIT, ALL_BUT_ONE, LEAVE_TWO, MINIMUM = "logit", "all-but-one", "leave-two", "minimum"
RULES_OF_THUMB = (ALL_BUT_ONE, "finish-from-51", "finish-from-67", LEAVE_TWO, MINIMUM)
ADJUSTABLE = ("finish-from", "leave")
STANDARD_TABLE = (3, 100)
CHIPS = Field("opponents", "The number of chips in a pot rule", 1, 100)

_CHARACTERS = {
    EQUILIBRIUM: ("The sharps", "glasses", "They play an equilibrium: none of them can gain by changing alone."),
    LOGIT: ("Lottie", "beret", "Plays another equilibrium, and at some pots lets chance pick between equal bets."),
    ALL_BUT_ONE: ("Brink", "mohawk", "Bets all but one chip, hoping to leave the next player a pot of 1."),
    LEAVE_TWO: ("Deuce", "cap", "Bets all but two chips, so that tails leaves a pot of 2."),
    MINIMUM: ("Penny", "bow", "Bets one chip, every time, and is in no hurry at all."),
}
_FINISHERS = {51: ("Dash", "headband"), 67: ("The Professor", "top-hat")}


def _family(strategy: str) -> tuple[str, int] | None:
    aliases = {ALL_BUT_ONE: "leave-1", LEAVE_TWO: "leave-2", MINIMUM: f"leave-{CHIPS.high}"}
    family, _, chips = aliases.get(strategy, strategy).rpartition("-")
    return (family, CHIPS.read(chips)) if family in ADJUSTABLE else None


@lru_cache(maxsize=64)
def policy_of(strategy: str, players: int, target: int) -> Policy | None:
    if strategy == EQUILIBRIUM:
        return book.equilibrium(players, target)
    if strategy == LOGIT and (players, target) == STANDARD_TABLE:
        return book.logit_equilibrium()
    match _family(strategy):
        case ("leave", chips):
            bets = [pot - chips for pot in range(1, target)]
        case ("finish-from", chips):
            bets = [min(target - pot, pot - 1) if pot >= chips else pot - 1 for pot in range(1, target)]
        case _:
            return None
    return chain.pure_policy([max(1, bet) for bet in bets])


def character(strategy: str, target: int) -> Character:
    if strategy in _CHARACTERS:
        return Character(strategy, *_CHARACTERS[strategy])
    family, chips = _family(strategy) or ("", 0)
    if family == "leave":
        return Character(f"leave-{chips}", "Dial", "robot", f"Does as it was told: bets all but {chips} of the chips.")
    within_reach = max(chips, target // 2 + 1)
    thinks = f"Bets all but one chip, but from a pot of {within_reach} up bets just enough to reach {target}."
    if chips >= target:
        thinks = f"Would go for the finish from {chips} chips. This table ends sooner, so always bets all but one."
    return Character(f"finish-from-{chips}", *_FINISHERS.get(chips, ("Dial", "robot")), thinks)
