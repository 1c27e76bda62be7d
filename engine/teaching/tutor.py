"""What a game knows about its learners. One that overrides nothing still gets drills and a plain diagnosis."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, TypeVar

from ..coaching.record import Decision
from ..core.arrays import Floats
from ..core.chart import Chart
from ..core.deal import SeededDeal
from ..core.figures import money, number
from ..core.messages import listed, say
from ..core.positions import Position
from ..core.rules import Action, AnyRules
from ..core.setup import Setup
from .inference import LEAST_DOUBT, Styles, believe, information, last_change

Thing = TypeVar("Thing", bound=Hashable)

LEAST_STAKE = 0.004
"""A wrong action that costs less than this share of the payoff range is too near a coin flip to teach anything."""
EVIDENCE = 100
"""How many recent decisions a diagnosis reads."""
SAMPLE = 40
"""About how many positions a drill chooses among."""
OFTEN = 0.25
"""A chart marks the positions that are missed at least this often."""


@dataclass(frozen=True)
class Habit:
    """A way in which a player keeps going wrong. `words` and `tip` speak to the player, and `label` about them.

    `rule` names it in a phrase that can begin a sentence. `loss` is the estimate of its cost per game in `setup`.
    """

    key: str
    label: str
    words: str
    tip: str
    lesson_step: str
    rule: str
    setup: Setup
    loss: float
    bare: str = ""
    """What the player does, in words that give no best rule away."""
    loss_range: tuple[float, float] | None = None
    """Where the loss lies nine times in ten, unless it is known exactly."""

    @property
    def price(self) -> str:
        """The loss as a phrase: “0.3 to 0.7 wins per 100 games”."""
        scale = self.setup.game.scale
        if self.loss_range:
            return _price_range(*self.loss_range, scale.cash)
        if scale.cash:
            return say("{amount} per 100 games", amount=scale.amount(100 * self.loss))
        digits = scale.digits_apart(self.loss, 0, 2 if self.loss < 0.01 else 1)
        return say("{figure} wins per 100 games", figure=scale.figure(self.loss, digits))

    @property
    def drill(self) -> dict[str, str]:
        """The query of a drill that works on this habit."""
        return self.setup.query | {"focus": self.key}


class Tutor:
    """Finds a game's habits and its positions to drill. It knows the rivals only through the setup's analysis."""

    habit_keys: tuple[str, ...] = ()
    variations: tuple[Mapping[str, Any], ...] = ()
    """Changed rules for drills, the gentlest first."""
    ladder: tuple[Mapping[str, str], ...] = ()
    """Easier setups through which drills grow to the standard one, the smallest first, as an address spells them."""

    def styles(self, decisions: Sequence[Decision]) -> Styles | None:
        """The ways of playing to try against these decisions. With them, a change of style is noticed."""
        return None

    def habits(self, decisions: Sequence[Decision]) -> Sequence[Habit]:
        """The habits that a player's decisions bear out, the costliest first."""
        return ()

    def chart(self, setup: Setup, decisions: Sequence[Decision]) -> Chart | None:
        """Decisions that were all made in `setup`, drawn over its best rule."""
        return None

    def name_rules(self, game: AnyRules) -> str:
        """A phrase that can follow a verb: "with 3 players and 2 draws"."""
        rules = [say("{rule} {value}", rule=name, value=value) for name, value in game.rules.items()]
        return say("with {rules}", rules=listed(rules)) if rules else say("with the usual rules")

    def setting(self, setup: Setup) -> str:
        """Like `name_rules`, with the opponents and the seat where they are not the usual ones."""
        if not setup.query:
            return say("in the standard game")
        rules = self.name_rules(setup.game)
        seat = setup.seat + 1
        if "opponents" not in setup.query:
            return say("{rules} in seat {seat}", rules=rules, seat=seat) if setup.seat else rules
        rival = setup.character.name
        if setup.seat:
            return say("{rules} against {rival} in seat {seat}", rules=rules, rival=rival, seat=seat)
        return say("{rules} against {rival}", rules=rules, rival=rival)

    def positions(self, setup: Setup, random: Random) -> Sequence[Position]:
        """A sample to drill from. Without better knowledge, those that come up in random play."""
        game = setup.game
        found: list[Position] = []
        for _ in range(SAMPLE):
            deal = SeededDeal(str(random.random()))
            state = game.start(deal)
            while movers := game.to_move(state):
                view = game.view(state, movers[0])
                if movers[0] == setup.seat:
                    found.append(game.position(view))
                state = game.play(state, movers[0], random.choice(game.actions(view)), deal)
        return random.sample(found, min(len(found), SAMPLE))

    def stretches(self, game: AnyRules) -> bool:
        """Whether good play under these rules shows more than good play under the standard ones."""
        return game not in map(type(game).read, ({}, *self.ladder))

    def refutable(
        self, setup: Setup, position: Position, best: Sequence[Action], wrong: Sequence[Action]
    ) -> Sequence[Action]:
        """Those of `wrong` that the lesson's method shows to be worse than all of `best`. Drills offer no others."""
        return wrong

    def tempts(self, key: str, setup: Setup, position: Position) -> bool:
        """Whether the habit with this key could lead a player astray here."""
        return True

    def telling(self, setup: Setup, past: Sequence[Decision], position: Position, doubt: float = LEAST_DOUBT) -> float:
        """From 0 to 1: how well the answer here would tell apart the ways of playing that `past` leaves open."""
        if not past or not (styles := self.styles(past[-EVIDENCE:])):
            return 0.0
        return min(1.0, max(0.0, information(styles, _belief_now(styles, _Past(past)), setup, position, doubt)))

    def lures(
        self, setup: Setup, position: Position, past: Sequence[Decision], focus: str, random: Random
    ) -> list[Action]:
        """Where there are too many actions to offer them all: those to offer first, the most tempting first."""
        return []


class _Past(tuple[Decision, ...]):
    """Decisions as the key of a cache, for a drill that weighs many positions against the same ones."""

    def __hash__(self) -> int:
        return hash(tuple(map(id, self)))


@lru_cache(maxsize=16)
def _belief_now(styles: Styles, past: _Past) -> Floats:
    recent = evidence(past)
    return believe(styles, recent[last_change(styles, recent) :])


def evidence(decisions: Sequence[Decision]) -> list[Decision]:
    """Those that say how someone plays now: the recent ones that were real choices."""
    return [decision for decision in decisions[-EVIDENCE:] if decision.weight]


def _price_range(low: float, high: float, cash: bool) -> str:
    """Per 100 games, rounded outwards to the digits that mean something."""
    digits = 0 if high >= 0.05 and low >= 0.01 else 2 if cash or high < 0.005 else 1
    step = 10.0**-digits
    least = math.floor(100 * low / step) * step
    most = (math.floor(100 * high / step) + 1) * step
    if cash:
        return say("{least} to {most} per 100 games", least=money(least, digits), most=money(most, digits))
    return say("{least} to {most} wins per 100 games", least=number(least, digits), most=number(most, digits))


def commonest(things: Iterable[Thing]) -> Thing:
    """The most frequent, and on a tie the first."""
    return Counter(things).most_common(1)[0][0]
