"""The pot's strategies by name. `finish-from-N` and `leave-N` take any number of chips.

A table has a row for each pot from 1 up, which lists its bets. They are made in proportion to their weights, so in
`table-1-1_2-2x0.5_3-1` the bet at a pot of 3 is 2 a third of the time.
"""

from contextlib import suppress
from functools import lru_cache

import numpy as np

from ..core import tables
from ..core.fields import Field, InputError
from ..core.messages import say
from ..core.strategies import EQUILIBRIUM, Character, table_character
from . import book, chain
from .chain import Policy
from .solver import solve_table

LOGIT = "logit"
ALL_BUT_ONE = "all-but-one"
LEAVE_TWO = "leave-two"
MINIMUM = "minimum"
FINISH_FROM = "finish-from"
LEAVE = "leave"
RULES_OF_THUMB = (ALL_BUT_ONE, "finish-from-51", "finish-from-67", LEAVE_TWO, MINIMUM)
ADJUSTABLE = (FINISH_FROM, LEAVE)
STANDARD_TABLE = (3, 100)
CHIPS = Field("opponents", say("The number of chips in a pot rule"), 1, 100)
SECONDS_BEYOND_THE_BOOK = 30

LABELS = {
    EQUILIBRIUM: say("equilibrium"),
    LOGIT: say("Lottie’s plan"),
    ALL_BUT_ONE: say("all but one"),
    LEAVE_TWO: say("leave two"),
    MINIMUM: say("minimum"),
    FINISH_FROM: say("finish from"),
    LEAVE: say("leave"),
}
_CHARACTERS = {
    EQUILIBRIUM: (
        say("The sharps"),
        "glasses",
        say("They play so well that none of them can gain by changing alone."),
    ),
    LOGIT: (
        say("Lottie"),
        "beret",
        say("Plays as well as the sharps in her own way, and at some pots lets chance pick between equal bets."),
    ),
    ALL_BUT_ONE: (say("Brink"), "mohawk", say("Bets all but one chip, hoping to leave the next player a pot of 1.")),
    LEAVE_TWO: (say("Deuce"), "cap", say("Bets all but two chips, so that tails leaves a pot of 2.")),
    MINIMUM: (say("Penny"), "bow", say("Bets one chip, every time, and is in no hurry at all.")),
}
_FINISHERS = {51: (say("Dash"), "headband"), 67: (say("The Professor"), "top-hat")}
_DIAL = (say("Dial"), "robot")


@lru_cache(maxsize=64)
def policy_of(strategy: str, players: int, target: int) -> Policy | None:
    """The policy with this name, or None if there is none. Raises InputError for a name that is nearly right."""
    if strategy == EQUILIBRIUM:
        return _equilibrium(players, target)
    if strategy == LOGIT and (players, target) == STANDARD_TABLE:
        return book.logit_equilibrium()
    if tables.is_table(strategy):
        return _read_table(strategy, target)
    bets = _rule_bets(strategy, target)
    return chain.pure_policy(bets) if bets else None


def policy_name(policy: Policy) -> str:
    """The name of the plain rule that bets like this, if there is one, and otherwise the policy's table."""
    weights = policy[1:, 1:] / policy[1:].max(axis=1, keepdims=True)
    if np.count_nonzero(weights.round(tables.DECIMALS)) > len(weights):
        return tables.write_table(tables.row_of(row[:pot]) for pot, row in enumerate(weights, 1))
    bets = tuple((1 + weights.argmax(axis=1)).tolist())
    return _rules_by_bets(len(policy)).get(bets) or tables.write_whole_table(bets)


@lru_cache(maxsize=512)
def character(strategy: str, target: int) -> Character:
    """Who plays the strategy with this name, which must be a sound one."""
    if tables.is_table(strategy):
        strategy = policy_name(_read_table(strategy, target))
    if tables.is_table(strategy):
        return table_character(strategy)
    if strategy in _CHARACTERS:
        return Character(strategy, *_CHARACTERS[strategy])
    family, chips = _family(strategy, target) or ("", 0)
    if family == LEAVE:
        thinks = say("Does as it was told: bets all but {chips} of the chips.", chips=chips)
        return Character(f"{LEAVE}-{chips}", *_DIAL, thinks)
    return Character(f"{FINISH_FROM}-{chips}", *_FINISHERS.get(chips, _DIAL), _finisher_thinks(chips, target))


def phrase(strategy: str, target: int) -> str:
    """A strategy in a few words: "finish from 67"."""
    if strategy in LABELS:
        return LABELS[strategy]
    if tables.is_table(strategy):
        return tables.name_table(strategy)
    family, chips = _family(strategy, target) or ("", 0)
    return say("leave {chips}", chips=chips) if family == LEAVE else say("finish from {chips}", chips=chips)


def _finisher_thinks(chips: int, target: int) -> str:
    if chips >= target:
        return say(
            "Would go for the finish from {chips} chips. This table ends sooner, so always bets all but one.",
            chips=chips,
        )
    return say(
        "Bets all but one chip, but from a pot of {pot} up bets just enough to reach {target}.",
        pot=max(chips, target // 2 + 1),
        target=target,
    )


def _equilibrium(players: int, target: int) -> Policy:
    if book.covers(players, target):
        return book.equilibrium(players, target)
    attempt = solve_table(players, target, SECONDS_BEYOND_THE_BOOK)
    if not attempt.certified:
        message = say(
            "No equilibrium was found in time for {players} players with target {target}. "
            "Name other opponents, or play with at most {most} players and a target of at most {highest}.",
            players=players,
            target=target,
            most=book.PLAYERS[-1],
            highest=book.TARGETS[-1],
        )
        raise InputError("opponents", message)
    return attempt.policy


def _family(strategy: str, target: int) -> tuple[str, int] | None:
    aliases = {ALL_BUT_ONE: "leave-1", LEAVE_TWO: "leave-2", MINIMUM: f"leave-{target}"}
    family, _, chips = aliases.get(strategy, strategy).rpartition("-")
    return (family, CHIPS.within(1, max(CHIPS.high, target)).read(chips)) if family in ADJUSTABLE else None


def _rule_bets(strategy: str, target: int) -> tuple[int, ...]:
    """The bet at each pot from 1 up, or nothing if the name is no plain rule."""
    match _family(strategy, target):
        case ("leave", chips):
            bets = [pot - chips for pot in range(1, target)]
        case ("finish-from", chips):
            bets = [min(target - pot, pot - 1) if pot >= chips else pot - 1 for pot in range(1, target)]
        case _:
            bets = []
    return tuple(max(1, bet) for bet in bets)


@lru_cache(maxsize=8)
def _rules_by_bets(target: int) -> dict[tuple[int, ...], str]:
    """Where several rules bet alike, the first of them gives its name."""
    adjusted = (f"{family}-{chips}" for family in ADJUSTABLE for chips in range(target - 1, 0, -1))
    return {_rule_bets(rule, target): rule for rule in reversed((*RULES_OF_THUMB, *adjusted))}


@lru_cache(maxsize=8)
def _legal_bets(target: int) -> list[Field]:
    return [CHIPS.within(1, pot) for pot in range(1, target)]


@lru_cache(maxsize=1)
def _read_table(text: str, target: int) -> Policy:
    bets = tables.whole_rows(text)
    if len(bets) == target - 1:
        with suppress(ValueError):  # The long way says which row is at fault.
            return chain.pure_policy(bets)
    policy = np.zeros((target, target))
    for pot, row in enumerate(tables.read_table(text, _legal_bets(target)), 1):
        if not any(span.weight for span in row):
            raise tables.refusal(say("The table has no bet for a pot of {pot}.", pot=pot))
        for low, high, weight in row:
            policy[pot, int(low) : int(high) + 1] = weight
    policy[1:] /= policy[1:].sum(axis=1, keepdims=True)
    return policy
