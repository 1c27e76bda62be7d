"""The one coach: it grades a decision in any game from the exact worth of every action."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ..core.positions import Position
from ..core.rules import Action
from ..core.scale import TIE, Scale
from ..core.setup import Setup
from ..core.strategies import EQUILIBRIUM
from . import accuracy
from .accuracy import Score

BEST, FORCED = "best", "forced"
_GRADE_LIMITS = ((0.01, "close"), (0.04, "inaccuracy"), (0.15, "mistake"))
COSTLY = ("blunder", "mistake", "inaccuracy", "close")
HARD = 0.25  # The difficulty from which a right choice earns praise.


@dataclass(frozen=True)
class Verdict:
    """All that the coach said of one decision. It is stored whole, so a better solver never rewrites it."""

    position: Position = field(hash=False)
    action: Action
    best: tuple[Action, ...]
    worth: float
    cost: float
    grade: str
    weight: float
    credit: float
    why: str
    aside: str = ""
    hinted: bool = False

    @property
    def score(self) -> Score:
        return Score() if self.hinted else Score.of(self.weight, self.credit)

    @property
    def praised(self) -> bool:
        return self.grade == BEST and self.weight >= HARD and not self.hinted

    @staticmethod
    def from_json(fields: Mapping[str, Any]) -> "Verdict":
        return Verdict(**{**fields, "best": tuple(fields["best"])})


def grade(share: float) -> str:
    """The grade of a cost, given as a share of the payoff range."""
    if share <= TIE:
        return BEST
    # Rounded, so that a cost of exactly 1% is graded alike whichever way the arithmetic erred.
    return next((name for limit, name in _GRADE_LIMITS if round(share, 12) < limit), "blunder")


def cost_shares(values: Mapping[Action, float], scale: Scale) -> dict[Action, float]:
    top = max(values.values())
    return {action: (top - worth) / scale.span for action, worth in values.items()}


def best_actions(values: Mapping[Action, float], scale: Scale) -> tuple[Action, ...]:
    return tuple(action for action, share in cost_shares(values, scale).items() if share <= TIE)


def judge(setup: Setup, view: Any, action: Action, hinted: bool = False) -> Verdict:
    game, analysis = setup.game, setup.analysis
    values = analysis.values(view)
    shares, best = cost_shares(values, game.scale), best_actions(values, game.scale)
    share, forced = 0.0 if action in best else shares[action], len(best) == len(values)
    return Verdict(
        position=game.position(view),
        action=action,
        best=best,
        worth=values[action],
        cost=share * game.scale.span,
        grade=FORCED if forced else grade(share),
        weight=accuracy.weight(accuracy.difficulty(shares.values()), share),
        credit=accuracy.credit(share),
        why=analysis.explain(view, action),
        aside="" if forced else _equilibrium_aside(setup, view, best),
        hinted=hinted,
    )


def advise(setup: Setup, view: Any) -> Verdict:
    """The verdict on a best action."""
    return judge(setup, view, best_actions(setup.analysis.values(view), setup.game.scale)[0])


def hint(setup: Setup, view: Any, level: int) -> str:
    """Level 1 nudges, and level 2 reveals."""
    if level == 1:
        return setup.analysis.nudge(view)
    advice = advise(setup, view)
    return f"{setup.game.name_actions(advice.best).capitalize()}. {advice.why}"


def _equilibrium_aside(setup: Setup, view: Any, best: tuple[Action, ...]) -> str:
    """Names the opponents behind a grade and, where exploiting them means leaving the equilibrium, shows both."""
    game = setup.game
    if setup.opponents == EQUILIBRIUM or not game.contested:
        return ""
    graded = f"Graded against {setup.character.name}’s play."
    safe = tuple(game.choose(EQUILIBRIUM, view))
    if set(safe) <= set(best):
        return graded
    reply, usual = game.name_actions(best), ("let chance pick: " if len(safe) > 1 else "") + game.name_actions(safe)
    # Only between two players with opposed interests does an equilibrium guarantee anything.
    if game.seats == 2 and game.zero_sum:
        return f"{graded} To exploit it, {reply}. To be unexploitable, {usual}."
    return f"{graded} The best reply is to {reply}. The usual equilibrium is to {usual}."
