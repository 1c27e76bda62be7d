"""The pot in the lab: the map of handovers, the published rules, and the bet that beats the 67 rule."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from ...analysis.critique import Critique, Leak
from ...core.arrays import Floats
from ...core.chart import Axis, Chart, Grid, Point, Series
from ...core.fields import Field, FieldKind
from ...core.messages import listed
from ...core.scale import TIE, WINS, plural
from ...core.strategies import EQUILIBRIUM, Lineup
from ...teaching.lab import Exhibit, Lab, Scene, worth_axis
from .. import chain, opponents
from ..analysis import CHANCE_TO_WIN
from ..chain import Policy
from ..solved import SolvedPot

ANSWER = Field("answer", "The answer", kind=FieldKind.CHOICE, choices=("hidden", "shown"))


class PotLab(Lab):
    def __init__(self, game: SolvedPot) -> None:
        self.game = game
        self.pots = Axis("Pot", 0, game.target, "whole")
        # The published thresholds, 51 and 67, are just over a half and two thirds of the target.
        self.half, self.two_thirds = game.target // 2 + 1, (2 * game.target + 2) // 3

    def solution_words(self) -> str:
        pot = self.game.start_pot
        bets = list(self.game.choose(EQUILIBRIUM, self.game.view_at({"pot": pot}, 0)))
        return f"At the starting pot of {pot}, {self.game.name_actions(bets)}."

    def solution_charts(self) -> Sequence[Chart]:
        handover = self.game.build_analysis((EQUILIBRIUM,) * self.game.players, 0).handover_map
        series = (Series("", "line", handover),)
        summary = "A good bet puts both its heads pot and its tails pot on high ground."
        across = Axis("Pot that you hand over", 0, self.game.target, "whole")
        return self._bets(EQUILIBRIUM), Chart("The map of pots to hand over", summary, across, CHANCE_TO_WIN, series)

    def exhibits(self) -> Sequence[Exhibit]:
        game = self.game
        pot, bet = Field("pot", "Pot", 1, game.target - 1), Field("bet", "Your bet", 1, game.target - 1)
        others = Field("others", "The others play", kind=FieldKind.CHOICE, choices=game.roster())
        rule = Field("rule", "Draw the bets of", kind=FieldKind.CHOICE, choices=tuple(self._contenders()))
        first_bets = {pot: game.start_pot, bet: max(1, game.start_pot - 1), others: EQUILIBRIUM}
        trial = {pot: 1 + int(self._against_the_rule()[1][1:].argmax()), ANSWER: "hidden"}
        return (
            Exhibit("map", "Every bet", "Which pots should you hand over?", first_bets, self._map),
            Exhibit(
                "rules", "Published rules", "Do the published rules hold up?", {rule: self.first_try()}, self._rules
            ),
            Exhibit("beat", f"Beat the {self.two_thirds} rule", "Can one different bet do better?", trial, self._beat),
        )

    def first_try(self) -> str:
        return f"finish-from-{self.two_thirds}"

    def critique(self, lineup: Lineup, seat: int) -> Critique:
        policies = [self.game.policy(strategy) for strategy in lineup]
        own, reply = policies[seat], chain.best_reply(policies, seat)
        gains = _gains(own, reply.wins[(seat + 1) % len(lineup)])
        costs, best = gains * _visits(policies, seat, self.game.start_pot), reply.policy.argmax(axis=1)
        wrong = np.flatnonzero(gains > TIE).tolist()
        leaks = [Leak(f"a pot of {pot}", self._name(own, pot), f"bet {best[pot]}", float(costs[pot])) for pot in wrong]
        series = (
            Series("Best reply, where it differs", "dots", [(pot, int(best[pot])) for pot in wrong], "best"),
            Series("The rule", "dots", _dots(own), "you"),
        )
        words = f"It bets differently at {len(wrong)} of the {self.game.target - 1} pots."
        summary = "Squares mark better bets. They matter only at pots that come up."
        chart = Chart("The rule and the best reply", summary, self.pots, self._bet_axis, series)
        return Critique(words, None, leaks, (chart,), (self._reply_table(own, best.tolist(), gains),))

    def _reply_table(self, own: Policy, best: Sequence[int], gains: Floats) -> Grid:
        """Where the rule's bet is as good as any, the best reply keeps it."""
        rows = []
        for pot in range(1, self.game.target):
            usual = listed([str(bet) for bet in np.flatnonzero(own[pot])], "or")
            better = gains[pot] > TIE
            rows.append(
                (str(pot), usual, str(best[pot]) if better else usual, WINS.amount(gains[pot]) if better else "–")
            )
        return Grid(
            "The best reply's bets", ("Pot", "The rule bets", "The best reply bets", "Its gain at that pot"), rows
        )

    @property
    def _bet_axis(self) -> Axis:
        return Axis("Bet", 0, self.game.target, "whole")

    def _name(self, policy: Policy, pot: int) -> str:
        return self.game.name_actions([str(bet) for bet in np.flatnonzero(policy[pot])])

    def _bets(self, strategy: str) -> Chart:
        series = [Series(strategy, "dots", _dots(self.game.policy(strategy)))]
        if strategy != EQUILIBRIUM:
            series.insert(0, Series(EQUILIBRIUM, "dots", _dots(self.game.policy(EQUILIBRIUM)), "muted"))
        target = self.game.target
        finish = Series("Heads reaches the target", "dashed", ((target / 2, target / 2), (target, 0)), "muted")
        summary = "Each dot is a bet. On the dashed line or above it, heads wins for everyone."
        return Chart("The bet at every pot", summary, self.pots, self._bet_axis, [finish, *series])

    def _map(self, pot: int, bet: int, others: str) -> Scene:
        game, view, capped = self.game, self.game.view_at({"pot": pot}, 0), min(bet, pot)
        analysis = game.build_analysis((others,) * game.players, 0)
        values = analysis.values(view)
        best = next(action for action, worth in values.items() if worth >= max(values.values()) - TIE)
        figures = {
            f"Bet {capped} wins": WINS.show(values[str(capped)]),
            "Best bet": best,
            "It wins": WINS.show(values[best]),
        }
        words = (f"A bet can be at most the pot, {pot}. " if bet > pot else "") + analysis.explain(view, str(capped))
        charts = analysis.chord_chart(pot, capped), analysis.bets_chart(pot, capped)
        return Scene(words, charts, figures, buttons={"Make the best bet": {"bet": best}})

    def _contenders(self) -> dict[str, str]:
        """Each strategy, with a label short enough for an axis."""
        rules = {opponents.ALL_BUT_ONE: "Leave 1", opponents.LEAVE_TWO: "Leave 2"}
        rules |= {f"finish-from-{chips}": f"From {chips}" for chips in (self.half, self.two_thirds)}
        return (
            rules
            | {EQUILIBRIUM: "Equil."}
            | ({opponents.LOGIT: "Logit"} if opponents.LOGIT in self.game.roster() else {})
        )

    def _rules(self, shown: str) -> Scene:
        game, contenders = self.game, self._contenders()
        gaps, rows = {strategy: game.gap(strategy) for strategy in contenders}, []
        for strategy, gap in gaps.items():
            worths = game.worths((strategy,) * game.players)
            all_win = 1 - sum(1 - worth for worth in worths)  # At most one player loses.
            rows.append((strategy, *map(WINS.show, (*worths, all_win)), WINS.figure(gap)))
        columns = ("Everyone plays", *game.seat_names[: game.players], "All win", "Gap, in points")
        bars = list(enumerate((gap if gap > TIE else 0 for gap in gaps.values()), 1))
        series = (
            Series("Can be beaten", "bars", [bar for bar in bars if bar[1]], "bad"),
            Series("Equilibrium", "marker", [bar for bar in bars if not bar[1]], "best"),
        )
        across = Axis("Rule that everyone follows", 0.5, len(bars) + 0.5, names=tuple(contenders.values()))
        up = Axis("Gap", 0, max(0.01, 1.1 * max(gaps.values())), "percent")
        chart = Chart("What breaking ranks can gain", "Only a rule with no gap is an equilibrium.", across, up, series)
        words = (
            "The gap is the most that one player can gain, from any position, by being the only one to break the rule."
        )
        return Scene(words, (chart, self._bets(shown)), tables=(Grid("Who wins under each rule", columns, rows),))

    def _against_the_rule(self) -> tuple[Floats, Floats]:
        """While everyone follows the rule: the worth of each handover, and the gain at each pot from one other bet."""
        policy = self.game.policy(self.first_try())
        handover = chain.win_chances([policy] * self.game.players, 0)[1]
        return handover, _gains(policy, handover)

    def _beat(self, pot: int, answer: str) -> Scene:
        """One bet changes, and then everyone goes back to the rule."""
        game, policy = self.game, self.game.policy(self.first_try())
        handover, gains = self._against_the_rule()
        worths = chain.bet_worths(handover, pot).tolist()
        bet, best = int(policy[pot].argmax()), int(np.argmax(np.array(worths) >= max(worths) - TIE)) + 1
        figures = {f"The rule's bet of {bet} wins": WINS.show(worths[bet - 1])}
        series = [Series(f"The rule: {bet}", "marker", ((bet, worths[bet - 1]),), "you")]
        across, title = Axis("Bet", 0.5, pot + 0.5, "whole"), f"Every bet at a pot of {pot}"
        up = worth_axis("Your chance to win", WINS, worths)
        if answer == "hidden":
            words = (
                f"Everyone follows this rule: “{game.character(self.first_try()).thinks}” The pot is {pot}. Your bet?"
            )
            chart = Chart(title, "The other bets are still hidden.", across, up, series)
            buttons = {"Show the bet that beats it" if gains[pot] > TIE else "Show every bet": {"answer": "shown"}}
            return Scene(words, (chart,), figures | {"A better bet": "?"}, buttons=buttons)
        series.insert(0, Series("Other bets", "dots", list(enumerate(worths, 1)), "muted"))
        words = f"At a pot of {pot} no single bet beats the rule's."
        if gains[pot] > TIE:
            series.append(Series(f"Better: {best}", "marker", ((best, worths[best - 1]),), "best"))
            better, usual = WINS.pair(worths[best - 1], worths[bet - 1])
            figures = {f"The rule's bet of {bet} wins": f"{usual}%", f"A bet of {best} wins": f"{better}%"}
            words = (
                f"Bet {best}, not {bet}, and follow the rule ever after. One better bet proves it is no equilibrium."
            )
        beaten = [(other, float(gains[other])) for other in np.flatnonzero(gains > TIE).tolist()]
        summary = f"Another bet does better at {len(beaten)} of the {plural(game.target - 1, 'pot')}."
        gain = Axis("Gain from one bet", 0, max(0.01, 1.1 * float(gains.max())), "percent")
        charts = (
            Chart(title, "Each dot is one bet, with the rule followed afterwards.", across, up, series),
            Chart("Where the rule fails", summary, self.pots, gain, (Series("", "bars", beaten, "bad"),)),
        )
        buttons = {"Hide the answer": {"answer": "hidden"}}
        if beaten:
            buttons["Go to its worst pot"] = {"pot": str(gains.argmax())}
        return Scene(words, charts, figures, buttons=buttons)


def _dots(policy: Policy) -> list[Point]:
    return [(pot, bet) for pot, bet in np.argwhere(policy > 0).tolist()]


def _gains(policy: Policy, handover: Floats) -> Floats:
    """For each pot, how far the best bet is ahead of the policy's."""
    worths = chain.landings(len(policy)).midpoints(handover)
    return np.asarray(worths.max(axis=1) - (policy * worths).sum(axis=1), dtype=np.float64)


def _visits(policies: Sequence[Policy], seat: int, start: int) -> Floats:
    """How many times, in an average round, `seat` has to bet at each pot."""
    moves = [chain.transitions(policy) for policy in policies]
    identity = np.eye(len(moves[0]))
    first = reduce(np.matmul, moves[:seat], identity[start])
    lap = reduce(np.matmul, [*moves[seat:], *moves[:seat]])
    return np.asarray(np.linalg.solve((identity - lap).T, first)[:-1], dtype=np.float64)
