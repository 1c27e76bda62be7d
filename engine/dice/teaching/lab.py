"""The dice in the lab: backward induction a step at a time, and the spread of winnings."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ...analysis.critique import Critique, Leak
from ...core.arrays import Floats
from ...core.chart import Axis, Chart, Series, Tone
from ...core.fields import Field
from ...core.messages import listed
from ...core.scale import Scale, plural
from ...core.strategies import EQUILIBRIUM, Lineup
from ...teaching.lab import Exhibit, Lab, Scene
from .. import bank_rule, opponents
from ..analysis import DiceAnalysis
from ..bank_rule import BankRule, Threshold
from ..rules import a_face, price
from ..solved import SolvedDice

COMPARED_TONES: tuple[Tone, Tone] = ("best", "you")
MOST_BARS = 100
MOST_FACES_NAMED = 6
LONGEST_DENOMINATOR = 10**6


class DiceLab(Lab):
    def __init__(self, game: SolvedDice) -> None:
        self.game, self.scale, self.best = game, game.scale, game.rule(EQUILIBRIUM)
        self.analysis = game.build_analysis((EQUILIBRIUM,) * 2, 0)
        self.rolls = Axis("Roll", 0.5, game.rolls + 0.5, "whole")
        self.faces = Axis("Lowest face to bank", 0, game.sides, "whole")
        floor = min(0, self.analysis.plan.worths[-1] - game.cost)
        self.worth = (
            Axis("Chance to win", 0, 1, "percent") if game.contested else Axis("Worth", floor, game.sides, "cash")
        )
        self.tempting = game.sides // 2 + 1

    def solution_words(self) -> str:
        mixed = " On a borderline face, let chance decide." if any(chance < 1 for _, chance in self.best) else ""
        return rule_in_words(self.best) + mixed

    def solution_charts(self) -> Sequence[Chart]:
        series = [Series("Equilibrium" if self.game.contested else "", "bars", _by_roll(self.best), "second")]
        if self.game.contested:
            series.append(Series("Best for cash", "marker", _by_roll(self.game.rule(opponents.CASH_RULE)), "you"))
        summary = "As the rolls run out, the bar can only fall."
        return Chart("What to bank on each roll", summary, self.rolls, self.faces, series), self._staircase(1)

    def exhibits(self) -> Sequence[Exhibit]:
        step = Field("step", "Steps back from the end", 1, self.game.rolls)
        rival = Field("compare", "Compare with banking from", 1, self.game.sides)
        return (
            Exhibit("backwards", "Work backwards", "Start from the last roll", {step: 1}, self._backwards),
            Exhibit("spread", "The spread", "What does an average hide?", {rival: self.tempting}, self._spread),
        )

    def first_try(self) -> str:
        return opponents.strategy_name([self.tempting])

    def critique(self, lineup: Lineup, seat: int) -> Critique:
        analysis, own = self.game.build_analysis(lineup, seat), self.game.rule(lineup[seat])
        best = analysis.plan.rule
        series = (
            Series("Best reply", "bars", _by_roll(best), "muted"),
            Series("Yours", "marker", _by_roll(own), "you"),
        )
        summary = "A dot below the top of its bar banks too soon. A dot above it is too greedy."
        chart = Chart("Your rule and the best reply", summary, self.rolls, self.faces, series)
        reply = opponents.strategy_name([face for face, _ in best])
        return Critique(rule_in_words(best), reply, list(self._leaks(analysis, own)), (chart,))

    def _leaks(self, analysis: DiceAnalysis, own: BankRule) -> Iterator[Leak]:
        reach, sides = 1.0, self.game.sides
        for threshold, (roll, roll_on) in zip(own, analysis.roll_on, strict=True):
            banks, leads = threshold.chances(sides), np.array(analysis.prizes) - roll_on
            costs = reach / sides * (np.maximum(leads, 0) - banks * leads)
            if (wrong := np.flatnonzero(costs > 0) + 1).size:
                faces = a_face(wrong[0]) if len(wrong) == 1 else f"{wrong[0]} to {wrong[-1]}"
                moves = ("bank", "roll on") if leads[costs.argmax()] < 0 else ("roll on", "bank")
                yield Leak(f"{faces} on roll {roll}", *moves, float(costs.sum()))
            reach *= 1 - banks.mean()

    def _backwards(self, step: int) -> Scene:
        game, plan, roll = self.game, self.analysis.plan, self.game.rolls - step + 1
        worth = self._exactly(roll)
        if step == 1:
            words = f"The last roll must be banked, so it is worth the average of all the faces: {worth}."
            face, bar = 1, []
        else:
            face, roll_on = plan.rule[roll - 1].face, plan.worths[roll] - game.cost
            fee = f" after the {price(game.cost)} fee" if game.cost else ""
            words = (
                f"Giving up roll {roll} is worth {self.scale.show(roll_on)}{fee}, so bank from {face}. "
                f"Average the better choice over all the faces, and roll {roll} is worth {worth}."
            )
            bar = [Series("Roll on", "dashed", ((0.5, roll_on), (game.sides + 0.5, roll_on)), "you")]
        prizes = list(enumerate(self.analysis.prizes, 1))
        series = [Series("Bank", "bars", prizes[face - 1 :], "best"), *bar]
        if face > 1:
            series.append(Series("Give up", "bars", prizes[: face - 1], "muted"))
        summary = "Bank every face that reaches the line." if bar else "There is no choice: every face is banked."
        faces = Chart(
            f"Roll {roll}, face by face", summary, Axis("Face", 0.5, game.sides + 0.5, "whole"), self.worth, series
        )
        figures = {
            "Roll": f"{roll} of {game.rolls}",
            "Bank from": str(face),
            "Worth": self.scale.show(plan.worths[roll - 1]),
        }
        buttons = {f"Work out roll {roll - 1}": {"step": step + 1}} if roll > 1 else {"Start again": {"step": 1}}
        buttons["Undo a step"] = {"step": max(1, step - 1)}
        return Scene(words, (faces, self._staircase(roll)), figures, buttons=buttons)

    def _exactly(self, roll: int) -> str:
        """The worth of a roll, with its fraction where that is short enough to read."""
        shown = self.scale.show(self.analysis.plan.worths[roll - 1])
        if self.game.contested:
            return shown
        fraction = bank_rule.solve_cash(self.game.sides, self.game.rolls, self.game.cost)[1][roll - 1]
        return f"{fraction}, or {shown}" if 1 < fraction.denominator < LONGEST_DENOMINATOR else shown

    def _staircase(self, roll: int) -> Chart:
        worths = list(enumerate(self.analysis.plan.worths, 1))[roll - 1 :]
        series = (Series("", "bars", worths[1:], "second"), Series("", "bars", worths[:1]))
        summary = f"With {plural(len(worths), 'roll')} to come, the game is worth {self.scale.show(worths[0][1])}."
        return Chart("The worth just before each roll", summary, self.rolls, self.worth, series)

    def _spread(self, face: int) -> Scene:
        game, unit = self.game, Scale(cash=True)
        rules = {"The solution": self.best, f"Banking from {face}": (Threshold(face),) * (game.rolls - 1)}
        amounts = (np.arange(1, game.sides + 1) - game.cost * np.arange(game.rolls)[:, None]).ravel()
        chances = {name: bank_rule.endings(rule, game.sides).ravel() for name, rule in rules.items()}
        places, width = _bars(amounts, sum(chances.values(), np.zeros(len(amounts))) > 0)
        centres, which = np.unique(places, return_inverse=True)
        heights = {name: np.bincount(which, chance) for name, chance in chances.items()}
        seen = centres[np.max(list(heights.values()), axis=0) > 0]
        ends = float(seen[0]) - width / 2, float(seen[-1]) + width / 2
        across = Axis("Face banked", *ends, "whole") if game.contested else Axis("Winnings", *ends, "cash")
        up = Axis("Share of games", 0, 1.05 * float(np.max(list(heights.values()))), "percent")
        charts, figures = [], {}
        for (name, chance), tone in zip(chances.items(), COMPARED_TONES, strict=True):
            mean = float(chance @ amounts)
            deviation = float(np.sqrt(chance @ (amounts - mean) ** 2))
            average, spread = (f"{size:.2f}" if game.contested else unit.show(size) for size in (mean, deviation))
            bars = [(x, y) for x, y in zip(centres.tolist(), heights[name].tolist(), strict=True) if y > 0]
            series = (Series("", "bars", bars, tone), Series("Average", "dashed", ((mean, 0), (mean, up.high)), "main"))
            charts.append(
                Chart(name, f"It averages {average}, with a standard deviation of {spread}.", across, up, series)
            )
            figures[f"{name} averages"] = average
        grouped = f" Amounts are rounded to the nearest {price(width)}." if (places != amounts.round(9)).any() else ""
        return Scene(
            f"An average is not a promise. Each bar shows how often one result comes up.{grouped}", charts, figures
        )


def _bars(amounts: Floats, possible: NDArray[np.bool_]) -> tuple[Floats, float]:
    """The bar that each amount falls in, and the space between bars. Too many, or too close, are grouped."""
    distinct = np.unique(amounts[possible].round(9))
    closest, reach = float(np.diff(distinct).min()), float(distinct[-1] - distinct[0])
    if reach / closest <= MOST_BARS:
        return amounts.round(9), closest
    width = float(np.ceil(reach / MOST_BARS))
    return np.round(amounts / width) * width, width


def _by_roll(rule: BankRule) -> list[tuple[float, float]]:
    """A face that is banked only some of the time stands between itself and the next."""
    return [(roll, face + 1 - chance) for roll, (face, chance) in enumerate((*rule, Threshold(1)), 1)]


def rule_in_words(rule: BankRule) -> str:
    faces = [face for face, _ in rule]
    if not faces:
        return "With one roll, bank whatever comes."
    if len(set(faces)) > MOST_FACES_NAMED:
        return f"Bank from {faces[0]} at first, easing to {faces[-1]} on roll {len(faces)}."
    runs = [list(run) for _, run in groupby(enumerate(faces, 1), key=lambda pair: pair[1])]
    parts = [
        f"{run[0][1]} on " + (f"roll {run[0][0]}" if len(run) == 1 else f"rolls {run[0][0]}–{run[-1][0]}")
        for run in runs
    ]
    return f"Bank from {listed(parts)}."
