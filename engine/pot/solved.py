"""What each strategy is worth in the pot, and its equilibrium."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.fields import Field, FieldKind
from ..core.figures import number, percent
from ..core.messages import listed, say
from ..core.rules import Action
from ..core.solver import Patience, Solution, Solver
from ..core.strategies import EQUILIBRIUM, Character, Choose, Lineup
from ..core.tables import is_table
from . import book, chain, opponents
from .analysis import PotAnalysis
from .chain import Policy
from .rules import PotRules
from .solver import solve_table
from .state import PotState, PotView


@dataclass(frozen=True)
class SolvedPot(PotRules, Solver[PotState, PotView]):
    strategy_help = say(
        "“Finish from” bets all but one chip, until the pot reaches your number: then it bets just enough to finish. "
        "“Leave” always bets all but your number of chips, and at least 1."
    )

    solved = (EQUILIBRIUM, opponents.LOGIT)

    def roster(self) -> tuple[str, ...]:
        logit = (opponents.LOGIT,) if (self.players, self.target) == opponents.STANDARD_TABLE else ()
        return (EQUILIBRIUM, *opponents.RULES_OF_THUMB, *logit)

    def policy(self, strategy: str) -> Policy:
        """The chance of each bet at each pot. Raises InputError for a name that means nothing."""
        policy = opponents.policy_of(strategy, self.players, self.target)
        if policy is None:
            raise self.unknown_strategy(say("a rule such as finish-from-60 or leave-3"))
        return policy

    def character(self, strategy: str) -> Character:
        self.policy(strategy)
        return opponents.character(strategy, self.target)

    def choose(self, strategy: str, view: PotView) -> Mapping[Action, float]:
        return _bets_at(self.policy(strategy), view.table.pot)

    def tabulate(self, choose: Choose) -> str:
        policy = np.zeros((self.target, self.target))
        for pot in range(1, self.target):
            for bet, chance in choose({"pot": pot}).items():
                policy[pot, int(bet)] = chance
        return opponents.policy_name(policy)

    def best_reply(self, lineup: Lineup, seat: int) -> str:
        return opponents.policy_name(chain.best_reply([self.policy(strategy) for strategy in lineup], seat).policy)

    def dial(self) -> Field:
        return Field(opponents.FINISH_FROM, say("The pot to finish from"), 1, self.target)

    def strategy_fields(self) -> tuple[Field, ...]:
        fixed = (rule for rule in self.roster() if not rule.startswith(opponents.FINISH_FROM))
        rules = (*opponents.ADJUSTABLE, *fixed)
        labels = tuple(opponents.LABELS[rule] for rule in rules)
        return (
            Field("rule", say("Rule"), kind=FieldKind.CHOICE, choices=rules, labels=labels),
            Field("chips", say("Chips"), 1, self.target),
        )

    def strategy_from(self, values: Sequence[Any]) -> str:
        rule, chips = values
        return f"{rule}-{chips}" if rule in opponents.ADJUSTABLE else str(rule)

    def strategy_values(self, strategy: str) -> Sequence[Any]:
        two_thirds = (2 * self.target + 2) // 3
        if is_table(strategy):
            return opponents.FINISH_FROM, two_thirds
        rule, _, chips = strategy.rpartition("-")
        return (rule, min(int(chips), self.target)) if chips.isdigit() else (strategy, two_thirds)

    def name_strategy(self, strategy: str) -> str:
        return opponents.phrase(strategy, self.target)

    def worths(self, lineup: Lineup) -> tuple[float, ...]:
        return self._worths([self.policy(strategy) for strategy in lineup])

    def gap(self, strategy: str) -> float:
        return chain.gap(self.policy(strategy), self.players)

    def solve(self, patience: Patience | None = None) -> Solution:
        if book.covers(self.players, self.target):
            policy = self.policy(EQUILIBRIUM)
        else:
            patience = patience or Patience()
            policy = solve_table(self.players, self.target, patience.seconds, patience.report).policy
        strategy = {str(pot): _bets_at(policy, pot) for pot in range(1, self.target)}
        rows = tuple((number(int(pot)), _name_bets(bets)) for pot, bets in strategy.items())
        worths = self._worths([policy] * self.players)
        return Solution(strategy, worths, chain.gap(policy, self.players), (say("Pot"), say("Bet")), rows)

    def build_analysis(self, lineup: Lineup, seat: int) -> PotAnalysis:
        return PotAnalysis([self.policy(strategy) for strategy in lineup], seat, self.start_pot)

    def _worths(self, policies: Sequence[Policy]) -> tuple[float, ...]:
        losses = np.roll(chain.visits(policies, self.start_pot)[:, 0], -1)
        return tuple(np.clip(1 - losses, 0.0, 1.0).tolist())


def _bets_at(policy: Policy, pot: int) -> dict[Action, float]:
    return {str(bet): float(policy[pot, bet]) for bet in np.flatnonzero(policy[pot])}


def _name_bets(bets: Mapping[Action, float]) -> str:
    if len(bets) == 1:
        return number(int(*bets))
    return listed((say("{bet} ({chance})", bet=int(bet), chance=percent(bets[bet], 1)) for bet in bets), "or")
