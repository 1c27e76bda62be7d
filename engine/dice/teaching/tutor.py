"""The dice's learners: the bank rule that fits their choices best, and the faces worth drilling."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from ...coaching.record import Decision
from ...core.arrays import Floats
from ...core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ...core.messages import listed, say, say_count, sentences
from ...core.positions import Position
from ...core.rules import AnyRules
from ...core.setup import Setup
from ...teaching.inference import CONVINCING, FEWEST_SLIPS, believe, priced
from ...teaching.tutor import OFTEN, SAMPLE, Habit, Tutor, commonest
from ..rules import BANK, price
from .habits import CASH_IN_DUEL, EARLY, IGNORES_FEE, LATE, ONE_BAR, Bankers, DiceHabit, best_faces, suspects
from .rule_words import rule_phrase

CLEARLY_MORE = 2  # One choice may be a slip.
LONGEST_ODDS = 0.01  # A rule this much less likely than the likeliest is never named.
MOST_DOTS = 150
MOST_FACES_NAMED = 4


class _Advice(NamedTuple):
    does: str
    label: str
    tip: str
    lesson_step: str = ""  # Without one, it depends on where the rule goes wrong.


def _advice(habit: DiceHabit, faces: str) -> _Advice:
    """`faces` names those on which the player goes wrong."""
    return {
        EARLY: _Advice(
            say("You bank {faces} too early.", faces=faces),
            say("banks {faces} too early", faces=faces),
            say("Compare the face with all the rolls you have left, not with one more roll."),
        ),
        LATE: _Advice(
            say("You give up {faces} that are worth banking.", faces=faces),
            say("gives up {faces} too readily", faces=faces),
            say("Rolling on is worth less with every roll that goes by, so lower your bar as they run out."),
        ),
        ONE_BAR: _Advice(
            say("You keep the same bar however many rolls are left."),
            say("ignores the rolls left"),
            say("Count the rolls left before you look at the face: be fussy early, and settle late."),
            "five",
        ),
        CASH_IN_DUEL: _Advice(
            say("You play duels as if they were for cash."),
            say("plays duels as if for cash"),
            say("In a duel a good average wins nothing. Ask how often this face beats your rival's."),
            "duel",
        ),
        IGNORES_FEE: _Advice(
            say("You roll on as if rolls were free."),
            say("ignores the fee"),
            say("Take the fee off what rolling on is worth before you compare."),
            "transfer",
        ),
    }[habit]


class DiceTutor(Tutor):
    habit_keys = tuple(DiceHabit)
    variations = ({"rolls": 4}, {"sides": 8}, {"mode": "duel"}, {"cost": 0.5}, {"sides": 20, "rolls": 5})

    def name_rules(self, game: AnyRules) -> str:
        rules = [
            say_count("{count} side", "{count} sides", game.rules["sides"]),
            say_count("{count} roll", "{count} rolls", game.rules["rolls"]),
        ]
        if fee := game.rules["cost"]:
            rules.append(say("a {fee} fee", fee=price(fee)))
        if game.contested:
            return say("in a duel with {rules}", rules=listed(rules))
        return say("with {rules}", rules=listed(rules))

    def styles(self, decisions: Sequence[Decision]) -> Bankers:
        """Bars are scaled from the die of the latest slip."""
        latest = next((decision for decision in reversed(decisions) if decision.share), decisions[-1])
        return Bankers(latest.setup.game.rules["sides"])

    def habits(self, decisions: Sequence[Decision]) -> Sequence[Habit]:
        if sum(bool(decision.share) for decision in decisions) < FEWEST_SLIPS:
            return ()
        usual = commonest(decision.setup for decision in decisions if decision.share)
        sides = usual.game.rules["sides"]
        bars = np.array([suspects(one.setup, sides).faces[:, int(one.position["roll"]) - 1] for one in decisions]).T
        banked = np.array([decision.action == BANK for decision in decisions])
        agrees = (np.array([decision.position["face"] for decision in decisions]) >= bars) == banked
        belief = believe(Bankers(sides), decisions).reshape(-1, len(bars))
        belief[:, (agrees == agrees[0]).all(axis=1)] = 0  # No choice so far tells these from the best rule.
        chances = belief.sum(axis=0)
        explained = agrees.sum(axis=1)
        as_good = (explained >= explained[chances.argmax()]) & (chances >= LONGEST_ODDS * chances.max())
        rule = suspects(usual, sides).mildest(np.flatnonzero(as_good).tolist())
        slips = [decision for decision, fits in zip(decisions, agrees[rule], strict=True) if fits and decision.share]
        if chances.sum() < CONVINCING or len(slips) < FEWEST_SLIPS:
            return ()
        return (self._habit(decisions, slips, sides, rule, belief.ravel()),)

    def _habit(
        self,
        decisions: Sequence[Decision],
        slips: Sequence[Decision],
        sides: int,
        rule: int,
        belief: Floats,
    ) -> Habit:
        """The rule is described and priced where most of its `slips` were made."""
        setup = commonest(decision.setup for decision in slips)
        there = [decision for decision in decisions if decision.setup == setup]
        faces = [_fitted(int(bar), roll, there) for roll, bar in enumerate(suspects(setup, sides).faces[rule], 1)]
        slips = [decision for decision in slips if decision.setup == setup]
        action = commonest(decision.action for decision in slips)
        key = suspects(setup, sides).keys[rule]
        if not key or (key == ONE_BAR and all(decision.action == action for decision in slips)):
            key = EARLY if action == BANK else LATE
        advice = _advice(DiceHabit(key), _name_faces([decision for decision in slips if decision.action == action]))
        words = sentences(advice.does, self._fit(faces, decisions, setup))
        tip = sentences(advice.tip, say("The best rule is to {rule}.", rule=rule_phrase(best_faces(setup))))
        loss, loss_range = priced(Bankers(sides), setup, belief)
        name = say("This habit")
        step = advice.lesson_step or _step_against(faces, best_faces(setup))
        return Habit(key, advice.label, words, tip, step, name, setup, loss, advice.does, loss_range)

    def _fit(self, faces: Sequence[int], decisions: Sequence[Decision], setup: Setup) -> str:
        """How many of the choices made in `setup` the rule explains, beside the best rule."""
        there = [one for one in decisions if one.setup == setup]
        values = {
            "rule": rule_phrase(faces),
            "fits": sum(_obeys(one, faces[int(one.position["roll"]) - 1]) for one in there),
            "right": sum(not one.share for one in there),
        }
        if not setup.query and len(there) == len(decisions):
            return say_count(
                "The rule “{rule}” fits {fits} of your last {count} choice, while the best rule fits {right}.",
                "The rule “{rule}” fits {fits} of your last {count} choices, while the best rule fits {right}.",
                len(there),
                **values,
            )
        return say_count(
            "The rule “{rule}” fits {fits} of your last {count} choice {setting}, while the best rule fits {right}.",
            "The rule “{rule}” fits {fits} of your last {count} choices {setting}, while the best rule fits {right}.",
            len(there),
            setting=self.setting(setup),
            **values,
        )

    def chart(self, setup: Setup, decisions: Sequence[Decision]) -> Chart:
        best = best_faces(setup)
        cells = [(one.position["roll"], one.position["face"]) for one in decisions]
        seen = dict(Counter(cells).most_common(MOST_DOTS))
        banks = Counter(cell for cell, decision in zip(cells, decisions, strict=True) if decision.action == BANK)
        slips = Counter(cell for cell, decision in zip(cells, decisions, strict=True) if decision.share)
        steps = [(roll + edge, face - 0.5) for roll, face in enumerate(best, 1) for edge in (-0.5, 0.5)]
        series = (
            Series(say("Best: bank above"), SeriesKind.LINE, steps, Tone.BEST),
            Series(
                say("Often wrong"),
                SeriesKind.MARKER,
                [cell for cell in seen if slips[cell] >= OFTEN * seen[cell]],
                Tone.YOU,
            ),
            Series(
                say("Mostly banked"),
                SeriesKind.DOTS,
                [cell for cell in seen if 2 * banks[cell] >= seen[cell]],
                Tone.BEST,
            ),
            Series(say("Mostly rolled on"), SeriesKind.DOTS, [cell for cell in seen if 2 * banks[cell] < seen[cell]]),
        )
        summary = say_count(
            "The best rule is to {rule}, and {right} of {count} choice agreed.",
            "The best rule is to {rule}, and {right} of {count} choices agreed.",
            len(cells),
            rule=rule_phrase(best),
            right=len(cells) - slips.total(),
        )
        rolls = Axis(say("Roll"), 0.5, len(best) + 0.5, Unit.WHOLE)
        faces = Axis(say("Face"), 0.5, setup.game.rules["sides"] + 0.5, Unit.WHOLE)
        return Chart(say("Which faces were banked?"), summary, rolls, faces, series)

    def positions(self, setup: Setup, random: Random) -> Sequence[Position]:
        sides = setup.game.rules["sides"]
        reach = max(2, sides // 5)
        near = [
            (roll, face)
            for roll, bar in enumerate(best_faces(setup), 1)
            for face in range(max(1, bar - reach), min(sides + 1, bar + reach))
        ]
        return [{"roll": roll, "face": face} for roll, face in random.sample(near, min(len(near), SAMPLE))]

    def tempts(self, key: str, setup: Setup, position: Position) -> bool:
        too_low = position["face"] < best_faces(setup)[int(position["roll"]) - 1]
        return key == ONE_BAR or too_low == (key in (EARLY, CASH_IN_DUEL))


def _obeys(decision: Decision, bar: int) -> bool:
    return (decision.position["face"] >= bar) == (decision.action == BANK)


def _fitted(bar: int, roll: int, decisions: Sequence[Decision]) -> int:
    """A listed rule's bar on this roll, or the next one up or down if that fits clearly more of the choices there."""
    there = [decision for decision in decisions if decision.position["roll"] == roll]
    fits = {near: sum(_obeys(decision, near) for decision in there) for near in (bar - 1, bar, bar + 1)}
    fittest = max(fits, key=fits.__getitem__)
    possible = there and 1 <= fittest <= there[0].setup.game.rules["sides"]
    return fittest if possible and fits[fittest] >= fits[bar] + CLEARLY_MORE else bar


def _step_against(faces: Sequence[int], best: Sequence[int]) -> str:
    """The lesson's step about a roll on which these bars are wrong."""
    if list(faces[-2:-1]) != list(best[-2:-1]):
        return "three"
    return "one-more" if faces[-1] != best[-1] else "five"


def _name_faces(slips: Sequence[Decision]) -> str:
    """The faces behind most of the cost: "4s", or "3s and 4s"."""
    faces = {slip.position["face"] for slip in slips}
    if len(faces) > MOST_FACES_NAMED:
        return say("faces from {low} to {high}", low=min(faces), high=max(faces))
    costs = {face: sum(slip.share for slip in slips if slip.position["face"] == face) for face in faces}
    dearest = sorted(costs, key=lambda face: -costs[face])[:2]
    return listed([say("{face}s", face=face) for face in sorted(dearest) if 2 * costs[face] > costs[dearest[0]]])
