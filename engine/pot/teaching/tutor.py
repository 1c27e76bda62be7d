"""The pot's learners. Nobody can learn the best bets by heart, so it looks for rules of thumb that keep returning."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from ...coaching.record import Decision
from ...core.arrays import Floats
from ...core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ...core.messages import say, say_count, sentences
from ...core.positions import Position
from ...core.rules import Action, AnyRules
from ...core.scale import TIE
from ...core.setup import Setup
from ...teaching.inference import CONVINCING, believe, priced
from ...teaching.tutor import LEAST_STAKE, SAMPLE, Habit, commonest
from .. import chain
from ..analysis import PotAnalysis
from .drilling import PotDrilling
from .habits import HABITS, Bettors, PotHabit, best_on_heads, is_aimed, is_slip

FEWEST_SLIPS = 4
FURTHER_SHARE = 0.25  # Of all slips, what a second habit must explain. A few strays can look like one.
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


THUMBS: dict[str, Thumb] = {
    PotHabit.ALL_IN: Thumb(
        lambda pot, _: pot,
        say("You bet the whole pot."),
        say("bets the whole pot"),
        say("Always leave a chip. Then you can lose only if a lap of the table hands you the last one."),
        "all-in",
    ),
    PotHabit.ALL_BUT_ONE: Thumb(
        lambda pot, _: max(1, pot - 1),
        say("You bet most of the pot out of habit."),
        say("bets most of the pot by habit"),
        say("A tiny pot can come back round to you. Follow the coins for one lap, and count your last chips."),
        "finish",
    ),
    PotHabit.IGNORES_TAILS: Thumb(
        best_on_heads,
        say("Your bets aim at the best result on heads, and ignore what tails hands over."),
        say("ignores what tails hands over"),
        say("Half the ways round the table begin with your tails. Count the last chips on that side of the lap too."),
        "carry-over",
    ),
    PotHabit.HALF: Thumb(
        lambda pot, _: (pot + 1) // 2,
        say("You bet about half the pot out of habit."),
        say("bets about half by habit"),
        say("No share of the pot is safe in itself. Count the lap for a few bets, and avoid the last chip."),
        "transfer",
    ),
    PotHabit.TIMID: Thumb(
        lambda *_: 1,
        say("You bet small out of habit."),
        say("bets small by habit"),
        say("A small bet is not a safe one. Count how often the lap comes back to you, and with the last chip."),
        "finish",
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

    def styles(self, decisions: Sequence[Decision]) -> Bettors:
        return Bettors()

    def habits(self, decisions: Sequence[Decision]) -> Sequence[Habit]:
        """Each habit that is found takes its bets away, and the next is looked for among the rest."""
        found: dict[str, Habit] = {}
        rest = list(decisions)
        fewest_further = FURTHER_SHARE * sum(is_slip(one.setup, *_pot_and_bet(one)) for one in decisions)
        while len(slips := [one for one in rest if is_slip(one.setup, *_pot_and_bet(one))]) >= FEWEST_SLIPS:
            belief = believe(Bettors(), rest)
            key = max(THUMBS, key=lambda key: belief[key == HABITS].sum())
            style = int((belief * (key == HABITS)).argmax())
            own = [one for one in slips if is_aimed(one.setup, style, *_pot_and_bet(one))]
            if belief[HABITS != ""].sum() < CONVINCING or len(own) < FEWEST_SLIPS or key in found:
                break
            if found and len(own) < fewest_further:
                break
            found[key] = _habit(key, own, decisions)
            rest = [one for one in rest if not is_aimed(one.setup, style, *_pot_and_bet(one))]
        # From some starting pots a rule never meets the pots at which it fails.
        return sorted((habit for habit in found.values() if habit.loss > TIE), key=lambda habit: -habit.loss)

    def chart(self, setup: Setup, decisions: Sequence[Decision]) -> Chart:
        bets = Counter((one.position["pot"], int(one.action), not one.share) for one in decisions)
        shown = [bet for bet, _ in bets.most_common(MOST_DOTS)]
        target = _analysis(setup).target
        best = [(pot, int(chain.bet_worths(_handover(setup), pot).argmax()) + 1) for pot in range(1, target)]
        series = (
            Series(say("A best bet"), SeriesKind.DOTS, best, Tone.MUTED),
            Series(
                say("Chosen, and best"), SeriesKind.DOTS, [(pot, bet) for pot, bet, right in shown if right], Tone.BEST
            ),
            Series(
                say("Chosen, not best"),
                SeriesKind.DOTS,
                [(pot, bet) for pot, bet, right in shown if not right],
                Tone.YOU,
            ),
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
        axes = Axis(say("Pot"), 0, target, Unit.WHOLE), Axis(say("Bet"), 0, target, Unit.WHOLE)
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


def _habit(key: str, slips: Sequence[Decision], decisions: Sequence[Decision]) -> Habit:
    """It is priced where most of its `slips` were made, and as often as it shows in all the `decisions`."""
    thumb = THUMBS[key]
    setup = commonest(slip.setup for slip in slips)
    evidence = say_count(
        "That was a mistake on {slips} of your last {count} turn.",
        "That was a mistake on {slips} of your last {count} turns.",
        len(decisions),
        slips=len(slips),
    )
    words = sentences(thumb.does, evidence)
    loss, loss_range = priced(Bettors(), setup, believe(Bettors(), decisions) * (key == HABITS))
    rule = say("This habit")
    return Habit(key, thumb.label, words, thumb.tip, thumb.lesson_step, rule, setup, loss, words, loss_range)


def _pot_and_bet(decision: Decision) -> tuple[int, int]:
    return int(decision.position["pot"]), int(decision.action)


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
