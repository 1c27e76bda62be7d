"""The one coach: it grades a decision in any game from the exact worth of every action."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from ..core.messages import pack, say, say_as, sentences, unpack
from ..core.positions import Position
from ..core.rules import Action
from ..core.scale import TIE, Scale
from ..core.setup import Setup
from ..core.strategies import EQUILIBRIUM
from . import accuracy
from .accuracy import Score


class Grade(StrEnum):
    """How good a decision was. It is `FORCED` when every action was worth the same."""

    BEST = "best"
    CLOSE = "close"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    FORCED = "forced"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Grade.BEST: say_as("grade: the best move", "Best"),
    Grade.CLOSE: say_as("grade: nearly the best move", "Close"),
    Grade.INACCURACY: say("Inaccuracy"),
    Grade.MISTAKE: say("Mistake"),
    Grade.BLUNDER: say("Blunder"),
    Grade.FORCED: say("Forced"),
}
_GRADE_LIMITS = {Grade.CLOSE: 0.01, Grade.INACCURACY: 0.04, Grade.MISTAKE: 0.15}

BEST = Grade.BEST
FORCED = Grade.FORCED
COSTLY = (Grade.BLUNDER, Grade.MISTAKE, Grade.INACCURACY, Grade.CLOSE)
NUDGE = 1  # The level of hint that points the way.
REVEAL = 2  # The level of hint that gives the answer.
HARD = 0.25  # The difficulty from which a right choice earns praise.


@dataclass(frozen=True)
class Verdict:
    """All that the coach said of one decision. It is stored whole, so a better solver never rewrites it."""

    position: Position = field(hash=False)
    action: Action
    best: tuple[Action, ...]
    worth: float
    cost: float
    grade: Grade
    weight: float
    credit: float
    why: str
    aside: str = ""
    hinted: bool = False

    @property
    def score(self) -> Score:
        """What it adds to the player's accuracy."""
        return Score() if self.hinted else Score.of(self.weight, self.credit)

    @property
    def praised(self) -> bool:
        """Whether it was a hard choice, made well and without help."""
        return self.grade == BEST and self.weight >= HARD and not self.hinted

    def to_json(self, packed: bool = False) -> dict[str, Any]:
        """Its fields. The words are plain English, or else `packed` so that they can be shown in any language."""
        write = pack if packed else str
        return vars(self) | {"grade": str(self.grade), "why": write(self.why), "aside": write(self.aside)}

    @staticmethod
    def from_json(fields: Mapping[str, Any]) -> "Verdict":
        """The way back from either form of `to_json`."""
        decoded = {
            "best": tuple(fields["best"]),
            "grade": Grade(fields["grade"]),
            "why": unpack(fields["why"]),
            "aside": unpack(fields.get("aside", "")),
        }
        return Verdict(**{**fields, **decoded})


def grade(share: float) -> Grade:
    """The grade of a cost, given as a share of the payoff range."""
    if share <= TIE:
        return Grade.BEST
    # Rounded, so that a cost of exactly 1% is graded alike whichever way the arithmetic erred.
    return next((name for name, limit in _GRADE_LIMITS.items() if round(share, 12) < limit), Grade.BLUNDER)


def cost_shares(values: Mapping[Action, float], scale: Scale) -> dict[Action, float]:
    """From the worth of each action, how far it falls short of the best, as a share of the payoff range."""
    top = max(values.values())
    return {action: (top - worth) / scale.span for action, worth in values.items()}


def best_actions(values: Mapping[Action, float], scale: Scale) -> tuple[Action, ...]:
    """From the worth of each action, those that tie for best."""
    return _costless(cost_shares(values, scale))


def judge(setup: Setup, view: Any, action: Action, hinted: bool = False) -> Verdict:
    """The verdict on playing `action` in `view`, against the setup's opponents."""
    game = setup.game
    analysis = setup.analysis
    values = analysis.values(view)
    shares = cost_shares(values, game.scale)
    best = _costless(shares)
    share = 0.0 if action in best else shares[action]
    forced = len(best) == len(values)
    return Verdict(
        position=game.position(view),
        action=action,
        best=best,
        worth=values[action],
        cost=share * game.scale.span,
        grade=Grade.FORCED if forced else grade(share),
        weight=accuracy.weight(accuracy.difficulty(shares.values()), share),
        credit=accuracy.credit(share),
        why=analysis.explain(view, action),
        aside="" if forced else _equilibrium_aside(setup, view, best),
        hinted=hinted,
    )


def advise(setup: Setup, view: Any) -> Verdict:
    """The verdict on a best action in `view`."""
    return judge(setup, view, best_actions(setup.analysis.values(view), setup.game.scale)[0])


def hint(setup: Setup, view: Any, level: int) -> str:
    """Help with the decision in `view`: a question at level 1, and the answer with its reason at level 2."""
    if level == NUDGE:
        return setup.analysis.nudge(view)
    advice = advise(setup, view)
    return say("{best!c}. {why}", best=setup.game.name_actions(advice.best), why=advice.why)


def _costless(shares: Mapping[Action, float]) -> tuple[Action, ...]:
    return tuple(action for action, share in shares.items() if share <= TIE)


def _equilibrium_aside(setup: Setup, view: Any, best: tuple[Action, ...]) -> str:
    """Names the opponents behind a grade and, where exploiting them means leaving the equilibrium, shows both."""
    game = setup.game
    if setup.opponents == EQUILIBRIUM or not game.contested:
        return ""
    graded = say("Graded against {name}’s play.", name=setup.character.name)
    safe = tuple(game.choose(EQUILIBRIUM, view))
    if set(safe) <= set(best):
        return graded
    usual = game.name_actions(safe)
    if len(safe) > 1:
        usual = say("let chance pick: {actions}", actions=usual)
    moves = {"reply": game.name_actions(best), "usual": usual}
    # Only between two players with opposed interests does an equilibrium guarantee anything.
    if game.seats == 2 and game.zero_sum:
        return sentences(graded, say("To exploit it, {reply}. To be unexploitable, {usual}.", **moves))
    both = say("Against these rivals, {reply}. If they played perfectly, it would be right to {usual}.", **moves)
    return sentences(graded, both)
