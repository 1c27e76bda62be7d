"""A verdict as every page shows it: its words, its pictures and its working. `parts/coach.html` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from engine.coaching.coach import Grade, Verdict, advise
from engine.core.chart import Chart
from engine.core.messages import Text, say, sentences
from engine.core.setup import Setup
from engine.core.solver import Analysis
from engine.core.tree import Tree


@dataclass(frozen=True)
class Commentary:
    """`setup` is that of the seat that moved. `who` names the mover, unless it is the reader.
    For a reader who is still to discover the general rule, it is `withheld` from the words and the pictures.
    One who is `at_ease` with hard calls is not told that a call was hard.

    Each part is worked out when it is first read, so a list of verdicts pays for no pictures.
    """

    setup: Setup
    verdict: Verdict
    who: str = ""
    withheld: bool = False
    at_ease: bool = False
    # A verdict stored in English equals its translatable twin, and a cache must not take one for the other.
    translatable: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "translatable", isinstance(self.verdict.why, Text))

    @staticmethod
    def advice(setup: Setup, view: Any, withheld: bool = False) -> "Commentary":
        """On the best move, in a position where nobody has moved."""
        return Commentary(setup, advise(setup, view), withheld=withheld)

    @property
    def grade(self) -> Grade:
        return self.verdict.grade

    @property
    def headline(self) -> str:
        """What was chosen, and how it compares with the best."""
        hinted = say("<small>Hinted, so not scored for accuracy.</small>") if self.verdict.hinted else ""
        return sentences(self._choice(), *self._comparison(), hinted)

    @property
    def answer(self) -> str:
        """The best move, whatever was chosen."""
        best = self.setup.game.name_actions(self.verdict.best)
        return say("With {position}, <b>{best}</b>.", position=self._position, best=best)

    @property
    def why(self) -> str:
        """The reason, and then the rule. One that was stored in plain English has the rule in it already."""
        if self.withheld or not self.translatable:
            return self.verdict.why
        return sentences(self.verdict.why, self.setup.analysis.rule(self.view))

    @property
    def aside(self) -> str:
        return self.verdict.aside

    @cached_property
    def view(self) -> Any:
        """The position as the mover saw it."""
        return self.setup.game.view_at(self.verdict.position, self.setup.seat)

    @cached_property
    def trees(self) -> Sequence[Tree]:
        return self.setup.analysis.trees(self.view, self.verdict.action)

    @cached_property
    def charts(self) -> Sequence[Chart]:
        analysis = self.setup.analysis
        draw = analysis.bare_pictures if self.withheld else analysis.pictures
        return draw(self.view, self.verdict.action)

    @cached_property
    def working(self) -> object | None:
        """The numbers for the game's algebra, if it gives any."""
        return self.setup.analysis.working(self.view, self.verdict.action)

    @property
    def analysis(self) -> Analysis[Any]:
        """For the algebra of a game that gives no working."""
        return self.setup.analysis

    @property
    def _position(self) -> str:
        return self.setup.game.name_position(self.verdict.position)

    def _choice(self) -> str:
        move = {"position": self._position, "action": self.setup.game.name_actions([self.verdict.action])}
        had_to = self.grade == Grade.FORCED and len(self.verdict.best) == 1
        if self.who and had_to:
            return say("With {position} {who} had to <b>{action}</b>.", who=self.who, **move)
        if self.who:
            return say("With {position} {who} chose to <b>{action}</b>.", who=self.who, **move)
        if had_to:
            return say("With {position} you had to <b>{action}</b>.", **move)
        return say("With {position} you chose to <b>{action}</b>.", **move)

    def _comparison(self) -> list[str]:
        game = self.setup.game
        verdict = self.verdict
        if verdict.cost:
            best = game.name_actions(verdict.best)
            return [say("Best: <b>{best}</b>. Cost: {cost}.", best=best, cost=game.scale.amount(verdict.cost))]
        if self.grade == Grade.FORCED:
            return []
        praise = say("A hard one, well judged!") if verdict.praised and not self.at_ease else say("No cost.")
        others = [action for action in verdict.best if action != verdict.action]
        return [praise, say("Just as good: {others}.", others=game.name_actions(others)) if others else ""]
