"""The pot's learners. Nobody can learn the best bets by heart, so it looks for rules of thumb that keep returning."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from ...coaching.accuracy import Score
from ...coaching.record import Decision
from ...core.arrays import Floats
from ...core.chart import Axis, Chart, Series
from ...core.messages import say, say_count, sentences
from ...core.positions import Position
from ...core.rules import Action, AnyRules
from ...core.scale import TIE
from ...core.setup import Setup
from ...teaching.tutor import LEAST_STAKE, SAMPLE, Habit, commonest
from .. import chain
from ..analysis import PotAnalysis
from ..solved import SolvedPot
from .drilling import PotDrilling

LEAST_RATE = 0.3  # A drill offers four bets, so guessing alone picks any of them a quarter of the time.
FEWEST_SLIPS = 4
SUSPECTS = 2  # How many of a player's own rules of thumb one question tempts.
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
        say("You bet the whole pot."),
        say("bets the whole pot"),
        say("Always leave a chip. Then no toss of yours can empty the pot."),
        "all-in",
    ),
    "all-but-one": Thumb(
        lambda pot, _: max(1, pot - 1),
        say("You bet all but one chip out of habit."),
        say("bets all but one by habit"),
        say("A pot of 1 can come back round to you. Look for a safer pot to leave on tails."),
        "all-but-one",
    ),
    "ignores-tails": Thumb(
        _best_on_heads,
        say("Your bets aim at the best result on heads, and ignore what tails hands over."),
        say("ignores what tails hands over"),
        say("Tails comes half the time. Look at both pots that you might hand over, and average them."),
        "sixty-seven",
    ),
    "half": Thumb(
        lambda pot, _: (pot + 1) // 2,
        say("You bet half the pot out of habit."),
        say("bets half by habit"),
        say("Choose the two pots that you would like to hand over first, and let them set the bet."),
        "carry-over",
    ),
    "timid": Thumb(
        lambda *_: 1,
        say("You bet a single chip."),
        say("bets a single chip"),
        say("A tiny bet only passes the choice along. Use your turn to hand over a pot that suits you."),
        "small",
    ),
}


class PotTutor(PotDrilling):
    habit_keys = tuple(THUMBS)
    variations = ({"target": 30}, {"players": 2, "target": 50}, {"players": 4, "target": 60})

    def name_rules(self, game: AnyRules) -> str:
        return say_count(
            "with {count} player and a target of {target}",
            "with {count} players and a target of {target}",
            game.rules["players"],
            target=game.rules["target"],
        )

    def habits(self, decisions: Sequence[Decision]) -> Sequence[Habit]:
        """Where two rules name the same bet, the slip goes to the rule that explains more."""
        traps = [_traps(decision.setup)[int(decision.position["pot"])] for decision in decisions]
        chances = Counter(key for trap in traps for key in trap)
        slips = {
            key: {index for index, trap in enumerate(traps) if trap.get(key) == decisions[index].action}
            for key in THUMBS
        }
        found: list[Habit] = []
        explained: set[int] = set()
        for key in sorted(THUMBS, key=lambda key: -len(slips[key])):
            own = slips[key] - explained
            total = chances[key]
            if len(own) >= FEWEST_SLIPS and Score(total, total, len(own), total).interval[0] > LEAST_RATE:
                explained |= own
                setup = commonest(decisions[index].setup for index in sorted(own))
                found.append(_habit(key, setup, len(slips[key]), total))
        # From some starting pots a rule never meets the pots at which it fails.
        return sorted((habit for habit in found if habit.loss > TIE), key=lambda habit: -habit.loss)

    def chart(self, setup: Setup, decisions: Sequence[Decision]) -> Chart:
        bets = Counter((one.position["pot"], int(one.action), not one.share) for one in decisions)
        shown = [bet for bet, _ in bets.most_common(MOST_DOTS)]
        target = _analysis(setup).target
        best = [(pot, int(chain.bet_worths(_handover(setup), pot).argmax()) + 1) for pot in range(1, target)]
        series = (
            Series(say("A best bet"), "dots", best, "muted"),
            Series(say("Chosen, and best"), "dots", [(pot, bet) for pot, bet, right in shown if right], "best"),
            Series(say("Chosen, not best"), "dots", [(pot, bet) for pot, bet, right in shown if not right], "you"),
        )
        summary: str = say_count(
            "Against these opponents, {right} of {count} bet could not be bettered.",
            "Against these opponents, {right} of {count} bets could not be bettered.",
            len(decisions),
            right=sum(not one.share for one in decisions),
        )
        if len(bets) > MOST_DOTS:
            drawn = say_count("The commonest is drawn.", "The {count} commonest are drawn.", MOST_DOTS)
            summary = sentences(summary, drawn)
        axes = Axis(say("Pot"), 0, target, "whole"), Axis(say("Bet"), 0, target, "whole")
        return Chart(say("What was bet at each pot?"), summary, *axes, series)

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


def _habit(key: str, setup: Setup, slips: int, chances: int) -> Habit:
    thumb = THUMBS[key]
    evidence = say_count(
        "You did so on {slips} of the last {count} turn where it was a mistake.",
        "You did so on {slips} of the last {count} turns where it was a mistake.",
        chances,
        slips=slips,
    )
    words = sentences(thumb.does, evidence)
    rule = say("Doing so on every turn")
    return Habit(key, thumb.label, words, thumb.tip, thumb.lesson_step, rule, setup, _loss(setup, key))


def _analysis(setup: Setup) -> PotAnalysis:
    return setup.analysis_as(PotAnalysis)


def _handover(setup: Setup) -> Floats:
    return np.array(_analysis(setup).handover)


@lru_cache(maxsize=128)
def _traps(setup: Setup) -> list[dict[str, Action]]:
    """For each pot, the rules of thumb that go clearly wrong there, with their bets."""
    handover = _analysis(setup).handover
    traps: list[dict[str, Action]] = [{}]  # An empty pot has no bets.
    for pot in range(1, len(handover) - 1):
        worths = chain.bet_worths(_handover(setup), pot)
        bets = {key: thumb.bet(pot, handover) for key, thumb in THUMBS.items()}
        traps.append({key: str(bet) for key, bet in bets.items() if worths.max() - worths[bet - 1] >= LEAST_STAKE})
    return traps


@lru_cache(maxsize=256)
def _loss(setup: Setup, key: str) -> float:
    game = setup.game_as(SolvedPot)
    handover = _analysis(setup).handover
    policies = [game.policy(setup.opponents)] * game.players
    policies[setup.seat] = chain.pure_policy([THUMBS[key].bet(pot, handover) for pot in range(1, game.target)])
    return setup.analysis.start_worth - float(chain.win_chances(policies, setup.seat)[0, game.start_pot])
