"""The lesson's two aids to counting: the rivals' plan, and a lap written out with a row for each way."""

from enum import StrEnum
from itertools import product
from typing import NamedTuple

from ...core.messages import say
from ...core.setup import Setup
from ...teaching.lesson import Sketch
from ..lap import Laps
from ..solved import SolvedPot


class Ending(StrEnum):
    """How a way ends, as the stylesheet spells it."""

    OVER = "over"
    RETURN = "return"
    LAST_CHIP = "last-chip"
    UNKNOWN = "unknown"


class Way(NamedTuple):
    """`tosses` has each coin, true for heads, with the pot that it leaves."""

    tosses: list[tuple[bool, str]]
    ending: Ending
    words: str


def planned_bet(laps: Laps, pot: int) -> int:
    """The rivals' bet. Those at the tiny table all play alike, and never mix."""
    (bet,) = laps.bets(laps.rivals[0], pot)
    return bet


def plan_sketch(game: SolvedPot) -> Sketch:
    """The sharps' plan, folded as it is at the table."""
    return Sketch("plan", {"setup": Setup(game)})


def ways_sketch(game: SolvedPot, laps: Laps, bet: int, heads_only: bool = False) -> Sketch:
    """The lap of this opening bet. `heads_only` leaves the ways that begin with tails to the learner."""
    ways = []
    for coins in product((True, False), repeat=game.players):
        pots = follow(game, laps, bet, coins)
        if heads_only and not coins[0]:
            ways.append(Way(_tosses(coins, [say("{pot}", pot=pots[0]), "?", "?"]), Ending.UNKNOWN, "?"))
        else:
            ways.append(Way(_tosses(coins, [say("{pot}", pot=pot) for pot in pots]), *_ending(game, pots)))
    return Sketch("lap", {"bet": bet, "rivals": game.seat_names[1 : game.players], "ways": ways})


def follow(game: SolvedPot, laps: Laps, bet: int, coins: tuple[bool, ...]) -> list[int]:
    """The pot after each of these coins, for as long as the game lasts."""
    pots = []
    pot = game.start_pot
    for heads in coins:
        pot += bet if heads else -bet
        pots.append(pot)
        if not 0 < pot < game.target:
            break
        bet = planned_bet(laps, pot)
    return pots


def _tosses(coins: tuple[bool, ...], pots: list[str]) -> list[tuple[bool, str]]:
    return [(heads, pots[turn] if turn < len(pots) else "") for turn, heads in enumerate(coins)]


def _ending(game: SolvedPot, pots: list[int]) -> tuple[Ending, str]:
    if pots[-1] >= game.target:
        return Ending.OVER, say("all win")
    if not pots[-1]:
        return Ending.OVER, say("{name} loses", name=game.seat_names[len(pots) - 1])
    return (Ending.LAST_CHIP, say("last chip")) if pots[-1] == 1 else (Ending.RETURN, say("returns"))
