"""The pot's learners. Nobody can learn the best bets by heart, so it looks for rules of thumb that keep returning."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import cast

import numpy as np

from ...coaching.accuracy import Score
from ...coaching.record import Decision
from ...core.arrays import Floats
from ...core.chart import Axis, Chart, Series
from ...core.positions import Position
from ...core.rules import Action, AnyRules
from ...core.scale import TIE, plural
from ...core.setup import Setup
from ...teaching.tutor import LEAST_STAKE, SAMPLE, Habit, Tutor, commonest
from .. import chain
from ..analysis import PotAnalysis
from ..solved import SolvedPot

LEAST_RATE, FEWEST_SLIPS = (
    0.3,
    4,
)  # A drill offers four bets, so guessing alone picks any of them a quarter of the time.
SUSPECTS = 2
MOST_DOTS = 120


@dataclass(frozen=True)
class Thumb:
    """A rule of thumb. `bet` takes the pot and the worth of each pot that could be handed over."""

    bet: Callable[[int, Sequence[float]], int]
    does: str
    label: str
    tip: str
    lesson_step: str


def _best_on_heads(pot: int, handover: Sequence[float]) -> int:
    return max(range(1, max(2, pot)), key=lambda bet: handover[min(pot + bet, len(handover) - 1)])


THUMBS = {
    "all-in": Thumb(
        lambda pot, _: pot,
        "You bet the whole pot",
        "bets the whole pot",
        "Always leave a chip. Then no toss of yours can empty the pot.",
        "all-in",
    ),
    "all-but-one": Thumb(
        lambda pot, _: max(1, pot - 1),
        "You bet all but one chip out of habit",
        "bets all but one by habit",
        "A pot of 1 can come back round to you. Look for a safer pot to leave on tails.",
        "all-but-one",
    ),
    "ignores-tails": Thumb(
        _best_on_heads,
        "Your bets aim at the best result on heads, and ignore what tails hands over",
        "ignores what tails hands over",
        "Tails comes half the time. Look at both pots that you might hand over, and average them.",
        "sixty-seven",
    ),
    "half": Thumb(
        lambda pot, _: (pot + 1) // 2,
        "You bet half the pot out of habit",
        "bets half by habit",
        "Choose the two pots that you would like to hand over first, and let them set the bet.",
        "carry-over",
    ),
    "timid": Thumb(
        lambda *_: 1,
        "You bet a single chip",
        "bets a single chip",
        "A tiny bet only passes the choice along. Use your turn to hand over a pot that suits you.",
        "small",
    ),
}


class PotTutor(Tutor):
    habit_keys = tuple(THUMBS)
    variations = ({"target": 30}, {"players": 2, "target": 50}, {"players": 4, "target": 60})

    def name_rules(self, game: AnyRules) -> str:
        return f"with {game.rules['players']} players and a target of {game.rules['target']}"

    def habits(self, decisions: Sequence[Decision]) -> Sequence[Habit]:
        """Where two rules name the same bet, the slip goes to the rule that explains more."""
        traps = [_traps(decision.setup)[int(decision.position["pot"])] for decision in decisions]
        chances = Counter(key for trap in traps for key in trap)
        slips = {
            key: {index for index, trap in enumerate(traps) if trap.get(key) == decisions[index].action}
            for key in THUMBS
        }
        found, explained = [], set[int]()
        for key in sorted(THUMBS, key=lambda key: -len(slips[key])):
            own, total = slips[key] - explained, chances[key]
            if len(own) >= FEWEST_SLIPS and Score(total, total, len(own), total).interval[0] > LEAST_RATE:
                explained |= own
                setup, thumb = commonest(decisions[index].setup for index in sorted(own)), THUMBS[key]
                words = (
                    f"{thumb.does}. You did so on {len(slips[key])} of the last {total} turns where it was a mistake."
                )
                rule, loss = "Doing so on every turn", _loss(setup, key)
                found.append(Habit(key, thumb.label, words, thumb.tip, thumb.lesson_step, rule, setup, loss))
        # From some starting pots a rule never meets the pots at which it fails.
        return sorted((habit for habit in found if habit.loss > TIE), key=lambda habit: -habit.loss)

    def chart(self, setup: Setup, decisions: Sequence[Decision]) -> Chart:
        bets = Counter((one.position["pot"], int(one.action), not one.share) for one in decisions)
        shown, target = [bet for bet, _ in bets.most_common(MOST_DOTS)], _analysis(setup).target
        best = [(pot, int(chain.bet_worths(_handover(setup), pot).argmax()) + 1) for pot in range(1, target)]
        series = (
            Series("A best bet", "dots", best, "muted"),
            Series("Chosen, and best", "dots", [(pot, bet) for pot, bet, right in shown if right], "best"),
            Series("Chosen, not best", "dots", [(pot, bet) for pot, bet, right in shown if not right], "you"),
        )
        summary = (
            f"Against these opponents, {sum(not one.share for one in decisions):,} of "
            f"{plural(len(decisions), 'bet')} could not be bettered."
        ) + (f" The {MOST_DOTS} commonest are drawn." if len(bets) > MOST_DOTS else "")
        axes = Axis("Pot", 0, target, "whole"), Axis("Bet", 0, target, "whole")
        return Chart("What was bet at each pot?", summary, *axes, series)

    def positions(self, setup: Setup, random: Random) -> Sequence[Position]:
        pots = range(2, _analysis(setup).target)
        return [{"pot": pot} for pot in random.sample(pots, min(len(pots), SAMPLE))]

    def tempts(self, key: str, setup: Setup, position: Position) -> bool:
        return key in _traps(setup)[int(position["pot"])]

    def lures(
        self, setup: Setup, position: Position, past: Sequence[Decision], focus: str, random: Random
    ) -> list[Action]:
        """The bets of the rules that this player has fallen for most, and then of one other."""
        fallen = Counter(
            key for one in past for key, bet in _traps(one.setup)[int(one.position["pot"])].items() if bet == one.action
        )
        suspected = list(dict.fromkeys([*filter(None, [focus]), *(key for key, _ in fallen.most_common())]))[:SUSPECTS]
        others = [key for key in THUMBS if key not in suspected]
        traps = _traps(setup)[int(position["pot"])]
        return [traps[key] for key in (*suspected, *random.sample(others, 1 if suspected else 2)) if key in traps]


def _analysis(setup: Setup) -> PotAnalysis:
    return cast(PotAnalysis, setup.analysis)


def _handover(setup: Setup) -> Floats:
    return np.array(_analysis(setup).handover)


@lru_cache(maxsize=128)
def _traps(setup: Setup) -> list[dict[str, Action]]:
    """For each pot, the rules of thumb that go clearly wrong there, with their bets."""
    handover, traps = _analysis(setup).handover, [dict[str, "Action"]()]
    for pot in range(1, len(handover) - 1):
        worths = chain.bet_worths(_handover(setup), pot)
        bets = {key: thumb.bet(pot, handover) for key, thumb in THUMBS.items()}
        traps.append({key: str(bet) for key, bet in bets.items() if worths.max() - worths[bet - 1] >= LEAST_STAKE})
    return traps


@lru_cache(maxsize=256)
def _loss(setup: Setup, key: str) -> float:
    game, handover = setup.game_as(SolvedPot), _analysis(setup).handover
    policies = [game.policy(setup.opponents)] * game.players
    policies[setup.seat] = chain.pure_policy([THUMBS[key].bet(pot, handover) for pot in range(1, game.target)])
    return setup.analysis.start_worth - float(chain.win_chances(policies, setup.seat)[0, game.start_pot])
