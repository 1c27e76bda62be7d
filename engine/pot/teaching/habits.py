"""The styles of a pot player: aiming near some bet, more or less often, or else choosing with care or at random."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...core.arrays import Floats
from ...core.positions import Position
from ...core.rules import Action
from ...core.scale import TIE
from ...core.setup import Setup
from ...teaching.inference import HABIT_PRIOR, SOUND_PRIOR, Indices, Styles
from ...teaching.tutor import LEAST_STAKE
from .. import chain
from ..analysis import PotAnalysis
from ..lap import LAST_CHIP_WEIGHT, Laps
from ..solved import SolvedPot


class PotHabit(StrEnum):
    ALL_IN = "all-in"
    ALL_BUT_ONE = "all-but-one"
    IGNORES_TAILS = "ignores-tails"
    HALF = "half"
    TIMID = "timid"


class Aim(NamedTuple):
    """A bet near share·pot + chips. It wobbles by `blur` of the pot, or by thrice that of a fixed number of chips."""

    habit: PotHabit
    share: float = 0
    chips: int = 0
    blur: float = 0


BLURS = (0, 0.06, 0.13)
AIMS = (
    *(Aim(PotHabit.IGNORES_TAILS, 1, 0, blur) for blur in BLURS),  # These are centred by the setup.
    Aim(PotHabit.ALL_IN, share=1),
    *(Aim(PotHabit.ALL_BUT_ONE, 1, -left, blur) for left in (1, 2, 4) for blur in BLURS),
    *(Aim(PotHabit.ALL_BUT_ONE, share, 0, blur) for share in (0.75, 0.87) for blur in BLURS),
    *(Aim(PotHabit.HALF, share, 0, blur) for share in (0.4, 0.5, 0.6) for blur in BLURS),
    *(Aim(PotHabit.TIMID, share, 0, blur) for share in (0.1, 0.18, 0.27) for blur in BLURS),
    *(Aim(PotHabit.TIMID, 0, chips, blur) for chips in (1, 2, 3, 5) for blur in BLURS),
)
MIXES = np.array(
    [(0.97, 0, 0.03), (0.8, 0, 0.2), (0.72, 0.25, 0.03), (0.5, 0.45, 0.05), (0.5, 0.2, 0.3), (0.25, 0.25, 0.5)]
)
"""How often a player bets by the aim, with care, and at random."""
LEAST_RATE = 0.3  # A drill offers four bets, so guessing alone picks any of them a quarter of the time.
CARES = (0.002, 0.015, 0.05)  # A careful player picks a bet with odds exp(−cost / care).
SOUND_SLIPS = (0.03, 0.2)
SHARPEST = 0.15  # The least wobble, in chips.

_ALL_IN = [aim.habit for aim in AIMS].index(PotHabit.ALL_IN)
_SOUND = (len(CARES) + 1) * len(SOUND_SLIPS)
HABITS = np.array([aim.habit if mix[0] > LEAST_RATE else "" for mix in MIXES for aim in AIMS] + [""] * _SOUND)
"""The habit of each style, if it has one."""


@dataclass(frozen=True)
class Bettors(Styles):
    """For each of `MIXES`, all the `AIMS`. Then the sound players, who count the lap or weigh the bets."""

    price_margin = 0.4  # One chip more or less can change a bet's worth by many points.

    @property
    def priors(self) -> Floats:
        rarities = np.array([1 / sum(other.habit == aim.habit for other in AIMS) for aim in AIMS])
        aimed = np.tile(rarities, len(MIXES))
        return np.append(HABIT_PRIOR * aimed / aimed.sum(), np.full(_SOUND, SOUND_PRIOR / _SOUND))

    def chances(self, setup: Setup, position: Position) -> Floats:
        return _chances(setup, int(position["pot"]))

    def row(self, action: Action) -> int:
        return int(action) - 1

    def losses(self, setup: Setup, styles: Indices) -> Floats:
        return np.array([_loss(setup, style) for style in styles.tolist()])


class Table(NamedTuple):
    """What a setup's styles are made from. `costs` and `sound` are by [pot, bet], and the others by [aim, pot]."""

    costs: Floats
    sound: Floats
    centres: Floats
    wobbles: Floats


def best_on_heads(pot: int, handover: Sequence[float]) -> int:
    return max(range(1, max(2, pot)), key=lambda bet: handover[min(pot + bet, len(handover) - 1)])


def is_slip(setup: Setup, pot: int, bet: int) -> bool:
    """A clearly costly bet, which counting the lap would have shown to be worse than the best."""
    table = _table(setup)
    return bool(table.costs[pot, bet] >= LEAST_STAKE and not table.sound[pot, bet])


def is_aimed(setup: Setup, style: int, pot: int, bet: int) -> bool:
    """Whether this bet is near where the style aims."""
    table = _table(setup)
    aim = style % len(AIMS)
    near = abs(bet - table.centres[aim, pot]) <= 0.5 + 2 * table.wobbles[aim, pot]
    return bool(near and (bet == pot) == (AIMS[aim].habit == PotHabit.ALL_IN))


@lru_cache(maxsize=32)
def _table(setup: Setup) -> Table:
    game = setup.game_as(SolvedPot)
    analysis = setup.analysis_as(PotAnalysis)
    handover = analysis.handover
    lands = chain.landings(game.target)
    worths = np.where(lands.legal, lands.midpoints(np.array(handover)), -1)
    costs = worths.max(axis=1, keepdims=True) - worths
    laps = lands.midpoints(_lap_scores(analysis.laps))
    as_good = laps <= np.where(costs <= TIE, laps, 0).max(axis=1, keepdims=True) + TIE
    pots = np.arange(game.target)
    centres = np.array([aim.share * pots + aim.chips for aim in AIMS])
    centres[: len(BLURS)] = [best_on_heads(pot, handover) for pot in pots.tolist()]
    wobbles = np.array([aim.blur * (pots if aim.share else np.full(len(pots), 3 * aim.chips)) for aim in AIMS])
    return Table(costs, as_good & lands.legal, centres, np.maximum(wobbles, SHARPEST))


def _lap_scores(laps: Laps) -> Floats:
    """The lap rule's score for each pot that could be handed over."""
    backs = map(laps.back_from, range(1, laps.target + 1))
    emptied = np.inf
    return np.array([emptied, *(sum(back.values()) + LAST_CHIP_WEIGHT * back.get(1, 0) for back in backs)])


def _aimed(table: Table, aims: Indices, pots: Indices) -> Floats:
    """[pair, bet]: the chance of each bet, for pairs of an aim and a pot. Only the all-in aim leaves no chip."""
    bets = np.arange(pots.max() + 1)
    most = np.maximum(pots - (aims != _ALL_IN), 1)[:, None]
    distances = (bets - np.clip(table.centres[aims, pots, None], 1, most)) / table.wobbles[aims, pots, None]
    odds = np.exp(-np.minimum(distances**2 / 2, 50)) * ((bets >= 1) & (bets <= most))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@lru_cache(maxsize=128)
def _chances(setup: Setup, pot: int) -> Floats:
    table = _table(setup)
    aimed = _aimed(table, np.arange(len(AIMS)), np.full(len(AIMS), pot))[:, 1:]
    weighed = np.exp(-table.costs[pot, 1 : pot + 1] / np.array(CARES)[:, None])
    careful = np.vstack((weighed, table.sound[pot, 1 : pot + 1]))
    careful /= careful.sum(axis=1, keepdims=True)
    habitual = [by_aim * aimed + by_care * careful.mean(axis=0) + by_luck / pot for by_aim, by_care, by_luck in MIXES]
    sound = [(1 - slip) * careful + slip / pot for slip in SOUND_SLIPS]
    return np.vstack(habitual + sound).T


@lru_cache(maxsize=1024)
def _loss(setup: Setup, style: int) -> float:
    game = setup.game_as(SolvedPot)
    table = _table(setup)
    mix, aim = divmod(style, len(AIMS))
    by_aim, by_care, _ = MIXES[mix]
    pots = np.arange(1, game.target)
    own = by_care * chain.pure_policy(chain.safest_bets(table.costs))
    own[1:] += by_aim * _aimed(table, np.full(len(pots), aim), pots)
    policies = [game.policy(setup.opponents)] * game.players
    policies[setup.seat] = own / (by_aim + by_care)
    return setup.analysis.start_worth - float(chain.win_chances(policies, setup.seat)[0, game.start_pot])
