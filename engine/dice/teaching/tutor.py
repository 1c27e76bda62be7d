"""The dice's learners: the bank rule that fits their choices best, and the faces worth drilling."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np

from ...coaching.record import Decision
from ...core.chart import Axis, Chart, Series
from ...core.messages import listed
from ...core.positions import Position
from ...core.rules import AnyRules
from ...core.scale import plural
from ...core.setup import Setup
from ...teaching.inference import CONVINCING, FEWEST_SLIPS, beliefs
from ...teaching.tutor import OFTEN, SAMPLE, Habit, Tutor, commonest
from ..bank_rule import Threshold
from ..rules import BANK, price
from .habits import CASH_IN_DUEL, EARLY, IGNORES_FEE, LATE, ONE_BAR, best_faces, loss, suspects
from .lab import rule_in_words

NOISES = ((0.01, 0.02), (0.01, 0.1), (0.01, 0.2))  # Faces are whole numbers, so there is next to no blur.
MOST_DOTS = 150
MOST_FACES_NAMED = 4
# For each habit: what the player does, the same for a roster, the tip and the lesson step.
_ADVICE = {
    EARLY: (
        "You bank {faces} too early",
        "banks {faces} too early",
        "Compare the face with all the rolls you have left, not with one more roll.",
        "backwards",
    ),
    LATE: (
        "You give up {faces} that are worth banking",
        "gives up {faces} too readily",
        "Rolling on is worth less with every roll that goes by, so lower your bar as they run out.",
        "five",
    ),
    ONE_BAR: (
        "You keep the same bar however many rolls are left",
        "ignores the rolls left",
        "Count the rolls left before you look at the face: be fussy early, and settle late.",
        "five",
    ),
    CASH_IN_DUEL: (
        "You play duels as if they were for cash",
        "plays duels as if for cash",
        "In a duel a good average wins nothing. Ask how often this face beats your rival's.",
        "duel",
    ),
    IGNORES_FEE: (
        "You roll on as if rolls were free",
        "ignores the fee",
        "Take the fee off what rolling on is worth before you compare.",
        "transfer",
    ),
}


class DiceTutor(Tutor):
    habit_keys = tuple(_ADVICE)
    variations = ({"rolls": 4}, {"sides": 8}, {"mode": "duel"}, {"cost": 0.5}, {"sides": 20, "rolls": 5})

    def name_rules(self, game: AnyRules) -> str:
        sides, rolls, cost = (game.rules[name] for name in ("sides", "rolls", "cost"))
        parts = [f"{sides} sides", plural(rolls, "roll"), *([f"a {price(cost)} fee"] if cost else [])]
        return f"{'in a duel ' if game.contested else ''}with {listed(parts)}"

    def habits(self, decisions: Sequence[Decision]) -> Sequence[Habit]:
        usual = commonest(decision.setup for decision in decisions if decision.share)
        sides = usual.game.rules["sides"]
        bars = np.array([suspects(one.setup, sides).faces[:, int(one.position["roll"]) - 1] for one in decisions]).T
        banked = np.array([decision.action == BANK for decision in decisions])
        agrees = (np.array([decision.position["face"] for decision in decisions]) >= bars) == banked
        chances = beliefs(2.0 * agrees - 1, NOISES)
        chances[(agrees == agrees[0]).all(axis=1)] = 0  # No choice so far tells these from the best rule.
        rule = suspects(usual, sides).mildest(np.flatnonzero(chances >= 0.999 * chances.max()).tolist())
        slips = [decision for decision, fits in zip(decisions, agrees[rule], strict=True) if fits and decision.share]
        if chances.sum() < CONVINCING or len(slips) < FEWEST_SLIPS:
            return ()
        return (self._habit(decisions, agrees[rule].tolist(), slips, sides, rule),)

    def _habit(
        self, decisions: Sequence[Decision], agrees: Sequence[bool], slips: Sequence[Decision], sides: int, rule: int
    ) -> Habit:
        """The rule is described and priced where most of its `slips` were made."""
        setup = commonest(decision.setup for decision in slips)
        faces = tuple(int(face) for face in suspects(setup, sides).faces[rule])
        slips = [decision for decision in slips if decision.setup == setup]
        action, key = commonest(decision.action for decision in slips), suspects(setup, sides).keys[rule]
        if not key or (key == ONE_BAR and all(decision.action == action for decision in slips)):
            key = EARLY if action == BANK else LATE
        missed = _name_faces([decision for decision in slips if decision.action == action])
        does, label, tip, step = (text.format(faces=missed) for text in _ADVICE[key])
        where = f" {self.setting(setup)}" if setup.query or any(one.setup != setup for one in decisions) else ""
        words = f"{does}. The rule “{_in_words(faces)}” fits {_fit(decisions, agrees, setup, where)}."
        tip = f"{tip} The best rule is to {_in_words(best_faces(setup))}."
        return Habit(key, label, words, tip, step, "That rule", setup, loss(setup, faces))

    def chart(self, setup: Setup, decisions: Sequence[Decision]) -> Chart:
        best, cells = best_faces(setup), [(one.position["roll"], one.position["face"]) for one in decisions]
        seen = dict(Counter(cells).most_common(MOST_DOTS))
        banks = Counter(cell for cell, decision in zip(cells, decisions, strict=True) if decision.action == BANK)
        slips = Counter(cell for cell, decision in zip(cells, decisions, strict=True) if decision.share)
        steps = [(roll + edge, face - 0.5) for roll, face in enumerate(best, 1) for edge in (-0.5, 0.5)]
        series = (
            Series("Best: bank above", "line", steps, "best"),
            Series("Often wrong", "marker", [cell for cell in seen if slips[cell] >= OFTEN * seen[cell]], "you"),
            Series("Mostly banked", "dots", [cell for cell in seen if 2 * banks[cell] >= seen[cell]], "best"),
            Series("Mostly rolled on", "dots", [cell for cell in seen if 2 * banks[cell] < seen[cell]]),
        )
        summary = (
            f"The best rule is to {_in_words(best)}, and {len(cells) - slips.total():,} of "
            f"{plural(len(cells), 'choice')} agreed."
        )
        axes = Axis("Roll", 0.5, len(best) + 0.5, "whole"), Axis("Face", 0.5, setup.game.rules["sides"] + 0.5, "whole")
        return Chart("Which faces were banked?", summary, *axes, series)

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


def _fit(decisions: Sequence[Decision], agrees: Sequence[bool], setup: Setup, where: str) -> str:
    there = [(one, fits) for one, fits in zip(decisions, agrees, strict=True) if one.setup == setup]
    right = sum(not one.share for one, _ in there)
    return (
        f"{sum(fits for _, fits in there)} of your last {len(there)} choices{where}, while the best rule fits {right}"
    )


def _in_words(faces: Sequence[int]) -> str:
    return rule_in_words(tuple(map(Threshold, faces))).lower().removesuffix(".")


def _name_faces(slips: Sequence[Decision]) -> str:
    """The faces behind most of the cost: "4s", or "3s and 4s"."""
    faces = {slip.position["face"] for slip in slips}
    if len(faces) > MOST_FACES_NAMED:
        return f"faces from {min(faces)} to {max(faces)}"
    costs = {face: sum(slip.share for slip in slips if slip.position["face"] == face) for face in faces}
    dearest = sorted(costs, key=lambda face: -costs[face])[:2]
    return listed([f"{face}s" for face in sorted(dearest) if 2 * costs[face] > costs[dearest[0]]])
