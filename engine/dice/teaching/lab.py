"""The dice in the lab: backward induction a step at a time, and the spread of winnings."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ...analysis.critique import Critique
from ...core.arrays import Floats
from ...core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ...core.fields import Field
from ...core.figures import money, number
from ...core.messages import Figure, listed, say, say_as, say_count, sentences
from ...core.strategies import EQUILIBRIUM, Lineup
from ...core.tables import is_table
from ...teaching.lab import Exhibit, Lab, Scene
from .. import bank_rule, opponents
from ..bank_rule import BankRule, BankTable, Threshold
from ..leaks import find_leaks
from ..rules import price
from ..solved import SolvedDice

COMPARED_TONES: tuple[Tone, Tone] = (Tone.BEST, Tone.YOU)
MOST_BARS = 100
MOST_FACES_NAMED = 6
LONGEST_DENOMINATOR = 10**6


class DiceLab(Lab):
    def __init__(self, game: SolvedDice) -> None:
        self.game = game
        self.scale = game.scale
        self.best = game.rule(EQUILIBRIUM)
        self.analysis = game.build_analysis((EQUILIBRIUM,) * 2, 0)
        self.rolls = Axis(say("Roll"), 0.5, game.rolls + 0.5, Unit.WHOLE)
        self.faces = Axis(say("Lowest face to bank"), 0, game.sides, Unit.WHOLE)
        floor = min(0, self.analysis.plan.worths[-1] - game.cost)
        self.worth = (
            Axis(say("Chance to win"), 0, 1, Unit.PERCENT)
            if game.contested
            else Axis(say("Worth"), floor, game.sides, Unit.CASH)
        )
        self.tempting = game.sides // 2 + 1

    def solution_words(self) -> str:
        mixed = say("On a borderline face, let chance decide.") if any(chance < 1 for _, chance in self.best) else ""
        return sentences(rule_in_words(self.best), mixed)

    def solution_charts(self) -> Sequence[Chart]:
        series = [
            Series(
                say("Best in a duel") if self.game.contested else "", SeriesKind.BARS, _by_roll(self.best), Tone.SECOND
            )
        ]
        if self.game.contested:
            series.append(
                Series(say("Best for cash"), SeriesKind.MARKER, _by_roll(self.game.rule(opponents.CASH_RULE)), Tone.YOU)
            )
        summary = say("As the rolls run out, the bar can only fall.")
        return Chart(say("What to bank on each roll"), summary, self.rolls, self.faces, series), self._staircase(1)

    def exhibits(self) -> Sequence[Exhibit]:
        step = Field("step", say("Steps back from the end"), 1, self.game.rolls)
        rival = Field("compare", say("Compare with banking from"), 1, self.game.sides)
        return (
            Exhibit("backwards", say("Work backwards"), say("Start from the last roll"), {step: 1}, self._backwards),
            Exhibit(
                "spread", say("The spread"), say("What does an average hide?"), {rival: self.tempting}, self._spread
            ),
        )

    def first_try(self) -> str:
        return opponents.strategy_name([self.tempting])

    def preset_labels(self) -> dict[str, str]:
        return {opponents.CASH_RULE: say("Cash rule")}

    def critique(self, lineup: Lineup, seat: int) -> Critique:
        game = self.game
        own = lineup[seat]
        best = game.build_analysis(lineup, seat).plan.rule
        if is_table(own):
            yours = Series(say("Yours"), SeriesKind.DOTS, _banked(game.table(own), game.sides), Tone.YOU)
            summary = say(
                "Each dot is a face that your table may bank. The best reply banks from the top of the bar up."
            )
        else:
            yours = Series(say("Yours"), SeriesKind.MARKER, _by_roll(game.rule(own)), Tone.YOU)
            summary = say("A dot below the top of its bar banks too soon. A dot above it is too greedy.")
        series = (Series(say("Best reply"), SeriesKind.BARS, _by_roll(best), Tone.MUTED), yours)
        chart = Chart(say("Your rule and the best reply"), summary, self.rolls, self.faces, series)
        leaks = list(find_leaks(game, game.table(own), game.prizes(lineup[1 - seat])))
        return Critique(rule_in_words(best), game.best_reply(lineup, seat), leaks, (chart,))

    def _backwards(self, step: int) -> Scene:
        game = self.game
        plan = self.analysis.plan
        roll = game.rolls - step + 1
        worth = self._exactly(roll)
        face = 1
        bar = []
        if step == 1:
            words: str = say(
                "The last roll must be banked, so it is worth the average of all the faces: {worth}.", worth=worth
            )
        else:
            face = plan.rule[roll - 1].face
            roll_on = plan.worths[roll] - game.cost
            words = sentences(
                self._giving_up(roll, self.scale.show(roll_on), face),
                say(
                    "Average the better choice over all the faces, and roll {roll} is worth {worth}.",
                    roll=roll,
                    worth=worth,
                ),
            )
            bar = [Series(say("Roll on"), SeriesKind.DASHED, ((0.5, roll_on), (game.sides + 0.5, roll_on)), Tone.YOU)]
        prizes = list(enumerate(self.analysis.prizes, 1))
        series = [Series(say("Bank"), SeriesKind.BARS, prizes[face - 1 :], Tone.BEST), *bar]
        if face > 1:
            series.append(
                Series(say_as("a face, to roll on", "Give up"), SeriesKind.BARS, prizes[: face - 1], Tone.MUTED)
            )
        summary = (
            say("Bank every face that reaches the line.") if bar else say("There is no choice: every face is banked.")
        )
        faces = Chart(
            say("Roll {roll}, face by face", roll=roll),
            summary,
            Axis(say("Face"), 0.5, game.sides + 0.5, Unit.WHOLE),
            self.worth,
            series,
        )
        figures: dict[str, str] = {
            say("Roll"): say("{roll} of {rolls}", roll=roll, rolls=game.rolls),
            say("Bank from"): number(face),
            say("Worth"): self.scale.show(plan.worths[roll - 1]),
        }
        onward = say("Work out roll {roll}", roll=roll - 1) if roll > 1 else say("Start again")
        buttons: dict[str, dict[str, int]] = {
            onward: {"step": step + 1 if roll > 1 else 1},
            say("Undo a step"): {"step": max(1, step - 1)},
        }
        return Scene(words, (faces, self._staircase(roll)), figures, buttons=buttons)

    def _giving_up(self, roll: int, worth: str, face: int) -> str:
        if not self.game.cost:
            return say(
                "Giving up roll {roll} is worth {worth}, so bank from {face}.", roll=roll, worth=worth, face=face
            )
        return say(
            "Giving up roll {roll} is worth {worth} after the {fee} fee, so bank from {face}.",
            roll=roll,
            worth=worth,
            fee=price(self.game.cost),
            face=face,
        )

    def _exactly(self, roll: int) -> str:
        """The worth of a roll, with its fraction where that is short enough to read."""
        shown = self.scale.show(self.analysis.plan.worths[roll - 1])
        if self.game.contested:
            return shown
        fraction = bank_rule.solve_cash(self.game.sides, self.game.rolls, self.game.cost)[1][roll - 1]
        if not 1 < fraction.denominator < LONGEST_DENOMINATOR:
            return shown
        return say("{fraction}, or {worth}", fraction=Figure(fraction), worth=shown)

    def _staircase(self, roll: int) -> Chart:
        worths = list(enumerate(self.analysis.plan.worths, 1))[roll - 1 :]
        series = (Series("", SeriesKind.BARS, worths[1:], Tone.SECOND), Series("", SeriesKind.BARS, worths[:1]))
        summary = say_count(
            "With {count} roll to come, the game is worth {worth}.",
            "With {count} rolls to come, the game is worth {worth}.",
            len(worths),
            worth=self.scale.show(worths[0][1]),
        )
        return Chart(say("The worth just before each roll"), summary, self.rolls, self.worth, series)

    def _spread(self, face: int) -> Scene:
        game = self.game
        rules = {
            say("The solution"): self.best,
            say("Banking from {face}", face=face): (Threshold(face),) * (game.rolls - 1),
        }
        labels = say("The solution averages"), say("Banking from {face} averages", face=face)
        amounts = (np.arange(1, game.sides + 1) - game.cost * np.arange(game.rolls)[:, None]).ravel()
        chances = {name: bank_rule.endings(rule, game.sides).ravel() for name, rule in rules.items()}
        places, width = _bars(amounts, sum(chances.values(), np.zeros(len(amounts))) > 0)
        centres, which = np.unique(places, return_inverse=True)
        heights = {name: np.bincount(which, chance) for name, chance in chances.items()}
        seen = centres[np.max(list(heights.values()), axis=0) > 0]
        ends = float(seen[0]) - width / 2, float(seen[-1]) + width / 2
        across = (
            Axis(say("Face banked"), *ends, Unit.WHOLE) if game.contested else Axis(say("Winnings"), *ends, Unit.CASH)
        )
        up = Axis(say("Share of games"), 0, 1.05 * float(np.max(list(heights.values()))), Unit.PERCENT)
        charts = []
        figures: dict[str, str] = {}
        for (name, chance), label, tone in zip(chances.items(), labels, COMPARED_TONES, strict=True):
            mean = float(chance @ amounts)
            deviation = float(np.sqrt(chance @ (amounts - mean) ** 2))
            average, spread = (number(size, 2) if game.contested else money(size) for size in (mean, deviation))
            bars = [(x, y) for x, y in zip(centres.tolist(), heights[name].tolist(), strict=True) if y > 0]
            series = (
                Series("", SeriesKind.BARS, bars, tone),
                Series(say("Average"), SeriesKind.DASHED, ((mean, 0), (mean, up.high)), Tone.MAIN),
            )
            summary = say(
                "It averages {average}, with a standard deviation of {spread}.", average=average, spread=spread
            )
            charts.append(Chart(name, summary, across, up, series))
            figures[label] = average
        words = say("An average is not a promise. Each bar shows how often one result comes up.")
        grouped = (places != amounts.round(9)).any()
        rounding = say("Amounts are rounded to the nearest {amount}.", amount=price(width)) if grouped else ""
        return Scene(sentences(words, rounding), charts, figures)


def _bars(amounts: Floats, possible: NDArray[np.bool_]) -> tuple[Floats, float]:
    """The bar that each amount falls in, and the space between bars. Too many, or too close, are grouped."""
    distinct = np.unique(amounts[possible].round(9))
    closest = float(np.diff(distinct).min())
    reach = float(distinct[-1] - distinct[0])
    if reach / closest <= MOST_BARS:
        return amounts.round(9), closest
    width = float(np.ceil(reach / MOST_BARS))
    return np.round(amounts / width) * width, width


def _by_roll(rule: BankRule) -> list[tuple[float, float]]:
    """A face that is banked only some of the time stands between itself and the next."""
    return [(roll, face + 1 - chance) for roll, (face, chance) in enumerate((*rule, Threshold(1)), 1)]


def _banked(table: BankTable, sides: int) -> list[tuple[float, float]]:
    """Each roll and face that the table ever banks."""
    chances = np.array([banked.chances(sides) for banked in table])
    return [(roll, face) for roll, face in (np.argwhere(chances) + 1).tolist()]


def rule_in_words(rule: BankRule) -> str:
    """The lowest face to bank on each roll, as one sentence."""
    faces = [face for face, _ in rule]
    if not faces:
        return say("With one roll, bank whatever comes.")
    if len(set(faces)) > MOST_FACES_NAMED:
        return say(
            "Bank from {first} at first, easing to {last} on roll {roll}.",
            first=faces[0],
            last=faces[-1],
            roll=len(faces),
        )
    runs = groupby(enumerate(faces, 1), key=lambda pair: pair[1])
    parts = [_face_on_rolls(face, [roll for roll, _ in run]) for face, run in runs]
    return say("Bank from {faces}.", faces=listed(parts))


def _face_on_rolls(face: int, rolls: Sequence[int]) -> str:
    if len(rolls) == 1:
        return say("{face} on roll {roll}", face=face, roll=rolls[0])
    return say("{face} on rolls {first}–{last}", face=face, first=rolls[0], last=rolls[-1])
