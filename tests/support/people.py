"""Simulated people who follow a habit only roughly, in ordinary rounds.

A person has a few moods, each a fixed rule, and is in one of them for a whole round. So the true price of the habit
is the average of exact worths, found by another route than the diagnosis takes.

The styles were tuned on the family `TUNING`, and the ranges and cures on `MOODY`. `HELD_OUT` is only ever measured.
"""

from dataclasses import dataclass
from functools import cache
from random import Random
from statistics import NormalDist, fmean

import numpy as np

from engine.booth import solver
from engine.coaching import accuracy, coach
from engine.coaching.record import Decision
from engine.core.deal import SeededDeal
from engine.core.scale import TIE
from engine.core.setup import Setup
from engine.dice import bank_rule
from engine.pot import chain

BELL = [NormalDist().inv_cdf((step + 0.5) / 9) for step in range(9)]


@dataclass(frozen=True)
class Cutoff:
    cutoff: float

    def act(self, setup, position):
        return "keep" if position["number"] >= self.cutoff else "redraw"

    def worth(self, setup):
        return solver.follow(setup.analysis.curve, (self.cutoff,) * (setup.game.draws - 1)).worths[0]


@dataclass(frozen=True)
class Bars:
    """The lowest face banked on each roll, as digits."""

    faces: str

    def act(self, setup, position):
        return "bank" if position["face"] >= int(self.faces[position["roll"] - 1]) else "roll"

    def worth(self, setup):
        rule = tuple(bank_rule.Threshold(int(face)) for face in self.faces)
        return bank_rule.follow(rule, np.array(setup.analysis.prizes), setup.analysis.cost).worths[0]


@dataclass(frozen=True)
class Stake:
    """A share of the pot and some chips, rounded to a multiple of `step` where the pot is big enough for that."""

    share: float = 0
    chips: float = 0
    step: int = 1

    def act(self, setup, position):
        pot = position["pot"]
        wanted = self.share * pot + self.chips
        step = self.step if wanted >= 2 * self.step else 1
        return str(max(1, min(pot - 1, step * round(wanted / step))))

    def worth(self, setup):
        game = setup.game
        policies = [game.policy(setup.opponents)] * game.players
        policies[setup.seat] = chain.pure_policy([int(self.act(setup, {"pot": pot})) for pot in range(1, game.target)])
        return chain.win_chances(policies, setup.seat)[0, game.start_pot]


@dataclass(frozen=True)
class LapRule:
    """`tie` picks among the bets that the lap rule likes equally."""

    tie: int

    def act(self, setup, position):
        return str(_rule_bets(setup, position["pot"])[self.tie])


@cache
def _rule_bets(setup, pot):
    return setup.analysis.laps.rule_bets(pot)


@dataclass(frozen=True)
class Person:
    """`habits` are the names that would be true. A mood lasts into the next round with chance `stickiness`."""

    key: str
    habits: tuple
    moods: tuple
    stickiness: float = 0
    slip: float = 0.02

    @property
    def setup(self):
        return Setup.from_key(self.key)

    @property
    def loss(self):
        return self.setup.analysis.start_worth - fmean(mood.worth(self.setup) for mood in self.moods)

    def plays(self, rounds, seed):
        """The decisions of that many whole rounds."""
        random = Random(seed)
        mood = random.choice(self.moods)
        decisions = []
        for _ in range(rounds):
            mood = mood if random.random() < self.stickiness else random.choice(self.moods)
            decisions += self._round(mood, random)
        return decisions

    def _round(self, mood, random):
        setup = self.setup
        game = setup.game
        deal = SeededDeal(str(random.random()))
        state = game.start(deal)
        while movers := game.to_move(state):
            view = game.view(state, movers[0])
            if movers[0] == setup.seat:
                slips = random.random() < self.slip
                action = random.choice(game.actions(view)) if slips else mood.act(setup, game.position(view))
                yield _graded(setup, view, action)
            else:
                chances = game.choose(setup.opponents, view)
                (action,) = random.choices(list(chances), list(chances.values()))
            state = game.play(state, movers[0], action, deal)


def _graded(setup, view, action):
    """As the coach grades it, without the time that its words take."""
    shares = coach.cost_shares(setup.analysis.values(view), setup.game.scale)
    share = shares[action] if shares[action] > TIE else 0.0
    weight = accuracy.weight(accuracy.difficulty(shares.values()), share)
    return Decision(setup, setup.game.position(view), action, share, weight, accuracy.credit(share))


def _bell(key, habits, mood):
    """Errors from a bell curve, fresh in every round."""
    return Person(key, habits, tuple(map(mood, BELL)), slip=0.04)


def _moody(key, habits, mood, *settings):
    """A few round numbers, unevenly spread, each kept for some rounds on end."""
    return Person(key, habits, tuple(map(mood, settings)), stickiness=0.6)


def _wandering(key, habits, *moods):
    """Moods with no favourite among them, each kept for a long spell."""
    return Person(key, habits, moods, stickiness=0.75, slip=0.03)


def _between(low, high, mood):
    return [mood(low + (high - low) * step / 6) for step in range(7)]


def _shaken(*bars):
    return lambda error: Bars("".join(str(min(6, max(1, round(bar + 0.4 * error)))) for bar in bars))


def _in_fives(share):
    return Stake(share, step=5)


LOW = ("settles", "one-cutoff")
HIGH = ("greedy", "one-cutoff")
EARLY = ("banks-early", "one-bar")
LATE = ("holds-out", "one-bar")

TUNING = {
    "booth, about 0.5": _bell("booth?", LOW, lambda error: Cutoff(0.5 + 0.03 * error)),
    "booth, about 0.4": _bell("booth?", LOW, lambda error: Cutoff(0.4 + 0.04 * error)),
    "booth, about 0.8": _bell("booth?", HIGH, lambda error: Cutoff(0.8 + 0.03 * error)),
    "booth, sound": _bell("booth?", (), lambda error: Cutoff(0.618 + 0.02 * error)),
    "dice, about 4 up": _bell("dice?", EARLY, _shaken(4, 4, 4, 4, 4)),
    "dice, about 6 only": _bell("dice?", LATE, _shaken(6, 6, 6, 6, 6)),
    "dice, sound": _bell("dice?", (), lambda _: Bars("65554")),
    "pot, about half": _bell("pot?", ("half",), lambda error: Stake(0.5 + 0.08 * error)),
    "pot, nearly all": _bell("pot?", ("all-but-one",), lambda error: Stake(0.9 + 0.05 * error)),
    "pot, small": _bell("pot?", ("timid",), lambda error: Stake(0.15 + 0.05 * error)),
    "pot, sound": _bell("pot?", (), lambda _: LapRule(0)),
}
MOODY = {
    "booth, about 0.5": _moody("booth?", LOW, Cutoff, 0.4, 0.5, 0.5, 0.5, 0.55),
    "booth, about 0.4": _moody("booth?", LOW, Cutoff, 1 / 3, 0.4, 0.4, 0.5),
    "booth, about 0.8": _moody("booth?", HIGH, Cutoff, 0.75, 0.8, 0.8, 0.9),
    "booth, 0.5 among five": _moody("booth?players=5", LOW, Cutoff, 0.5, 0.5, 0.6),
    "booth, sound": _moody("booth?", (), Cutoff, 0.6, 0.6, 0.62, 0.65),
    "dice, mostly 4 up": _moody("dice?", EARLY, Bars, "44444", "44444", "54443", "55444"),
    "dice, mostly 6 only": _moody("dice?", LATE, Bars, "66666", "66666", "66665", "66655"),
    "dice, only ever 6": _moody("dice?", LATE, Bars, "66666"),
    "dice, sound": _moody("dice?", (), Bars, *["65554"] * 8, "55554", "65555"),
    "pot, about half": _moody("pot?", ("half",), _in_fives, 1 / 3, 0.5, 0.5, 0.5, 0.6),
    "pot, nearly all": _moody("pot?", ("all-but-one",), lambda left: Stake(1, -left), 1, 1, 2, 3, 5),
    "pot, small": _moody("pot?", ("timid",), lambda chips: Stake(chips=chips), 1, 2, 2, 5),
    "pot, half of 50": _moody("pot?players=4&target=50", ("half",), _in_fives, 0.4, 0.5, 0.5, 2 / 3),
    "pot, sound": _moody("pot?", (), LapRule, 0, -1),
    "pot, sound to 30": _moody("pot?target=30", (), LapRule, 0, -1),
}
HELD_OUT = {
    "booth, 0.45 to 0.55": _wandering("booth?", LOW, *_between(0.45, 0.55, Cutoff)),
    "booth, 0.3 to 0.5": _wandering("booth?", LOW, *_between(0.3, 0.5, Cutoff)),
    "booth, 0.72 to 0.88": _wandering("booth?", HIGH, *_between(0.72, 0.88, Cutoff)),
    "booth, low among four": _wandering("booth?players=4", LOW, *_between(0.5, 0.65, Cutoff)),
    "booth, sound": _wandering("booth?", (), *_between(0.59, 0.645, Cutoff)),
    "dice, eager": _wandering("dice?", EARLY, *map(Bars, ("44444", "44443", "54444", "44433"))),
    "dice, fussy": _wandering("dice?", LATE, *map(Bars, ("66666", "66665", "66664"))),
    "dice, eager on 8 sides": _wandering("dice?sides=8&rolls=4", EARLY, *map(Bars, ("555", "554", "655"))),
    "dice, sound": _wandering("dice?", (), *map(Bars, ["65554"] * 9 + ["65544"])),
    "pot, 40% to 60%": _wandering("pot?", ("half",), *_between(0.4, 0.6, lambda share: Stake(share, step=2))),
    "pot, 80% to 98%": _wandering("pot?", ("all-but-one",), *_between(0.8, 0.98, Stake)),
    "pot, a tenth and a bit": _wandering("pot?", ("timid",), *_between(0, 3, lambda chips: Stake(0.1, chips))),
    "pot, half for two": _wandering("pot?players=2&target=50", ("half",), *_between(0.4, 0.6, Stake)),
    "pot, sound": _wandering("pot?", (), LapRule(0), LapRule(-1)),
    "pot, sound for four": _wandering("pot?players=4", (), LapRule(0), LapRule(-1)),
}


def steady(cutoff):
    """A booth player who never wavers."""
    return Person("booth?", (), (Cutoff(cutoff),), slip=0)
