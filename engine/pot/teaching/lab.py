"""The pot in the lab: the map of handovers, the published rules, and the bet that beats the 67 rule."""

from collections.abc import Sequence

import numpy as np

from ...analysis.critique import Critique
from ...core.arrays import Floats
from ...core.chart import Axis, Chart, Grid, Point, Series, SeriesKind, Tone, Unit
from ...core.fields import Field, FieldKind
from ...core.figures import number
from ...core.messages import Figure, listed, say, say_count, sentences
from ...core.scale import TIE, WINS
from ...core.strategies import EQUILIBRIUM, Lineup
from ...teaching.lab import Exhibit, Lab, Scene, worth_axis
from .. import chain, opponents
from ..analysis import CHANCE_TO_WIN
from ..chain import Policy
from ..leaks import find_leaks, gains_over
from ..solved import SolvedPot

ANSWER = Field(
    "answer",
    say("The answer"),
    kind=FieldKind.CHOICE,
    choices=("hidden", "shown"),
    labels=(say("hidden"), say("shown")),
)


class PotLab(Lab):
    def __init__(self, game: SolvedPot) -> None:
        self.game = game
        self.pots = Axis(say("Pot"), 0, game.target, Unit.WHOLE)
        # The published thresholds, 51 and 67, are just over a half and two thirds of the target.
        self.half = game.target // 2 + 1
        self.two_thirds = (2 * game.target + 2) // 3

    def solution_words(self) -> str:
        pot = self.game.start_pot
        bets = list(self.game.choose(EQUILIBRIUM, self.game.view_at({"pot": pot}, 0)))
        return say("At the starting pot of {pot}, {action}.", pot=pot, action=self.game.name_actions(bets))

    def solution_charts(self) -> Sequence[Chart]:
        handover = self.game.build_analysis((EQUILIBRIUM,) * self.game.players, 0).handover_map
        series = (Series("", SeriesKind.LINE, handover),)
        summary = say("A good bet puts both its heads pot and its tails pot on high ground.")
        across = Axis(say("Pot that you hand over"), 0, self.game.target, Unit.WHOLE)
        return self._bets(EQUILIBRIUM), Chart(
            say("The map of pots to hand over"), summary, across, CHANCE_TO_WIN, series
        )

    def exhibits(self) -> Sequence[Exhibit]:
        game = self.game
        pot = Field("pot", say("Pot"), 1, game.target - 1)
        bet = Field("bet", say("Your bet"), 1, game.target - 1)
        others = self._choice("others", say("The others play"), game.roster())
        rule = self._choice("rule", say("Draw the bets of"), tuple(self._contenders()))
        first_bets = {pot: game.start_pot, bet: max(1, game.start_pot - 1), others: EQUILIBRIUM}
        trial = {pot: 1 + int(self._against_the_rule()[1][1:].argmax()), ANSWER: "hidden"}
        return (
            Exhibit("map", say("Every bet"), say("Which pots should you hand over?"), first_bets, self._map),
            Exhibit(
                "rules",
                say("Published rules"),
                say("Do the published rules hold up?"),
                {rule: self.first_try()},
                self._rules,
            ),
            Exhibit(
                "beat",
                say("Beat the {pot} rule", pot=self.two_thirds),
                say("Can one different bet do better?"),
                trial,
                self._beat,
            ),
        )

    def _choice(self, name: str, label: str, strategies: tuple[str, ...]) -> Field:
        labels = tuple(map(self.game.name_strategy, strategies))
        return Field(name, label, kind=FieldKind.CHOICE, choices=strategies, labels=labels)

    def first_try(self) -> str:
        return f"finish-from-{self.two_thirds}"

    def critique(self, lineup: Lineup, seat: int) -> Critique:
        policies = [self.game.policy(strategy) for strategy in lineup]
        own = policies[seat]
        reply = chain.best_reply(policies, seat)
        gains = gains_over(own, reply.wins[(seat + 1) % len(lineup)])
        best = reply.policy.argmax(axis=1)
        wrong = np.flatnonzero(gains > TIE).tolist()
        leaks = list(find_leaks(self.game, policies, seat, reply))
        series = (
            Series(
                say("Best reply, where it differs"),
                SeriesKind.DOTS,
                [(pot, int(best[pot])) for pot in wrong],
                Tone.BEST,
            ),
            Series(say("The rule"), SeriesKind.DOTS, _dots(own), Tone.YOU),
        )
        words = say_count(
            "It bets differently at {wrong} of the {count} pot.",
            "It bets differently at {wrong} of the {count} pots.",
            self.game.target - 1,
            wrong=len(wrong),
        )
        summary = say("Squares mark better bets. They matter only at pots that come up.")
        chart = Chart(say("The rule and the best reply"), summary, self.pots, self._bet_axis, series)
        return Critique(
            words, opponents.policy_name(reply.policy), leaks, (chart,), (self._reply_table(own, best.tolist(), gains),)
        )

    def _reply_table(self, own: Policy, best: Sequence[int], gains: Floats) -> Grid:
        """Where the rule's bet is as good as any, the best reply keeps it."""
        rows = []
        for pot in range(1, self.game.target):
            usual = listed(np.flatnonzero(own[pot]), "or")
            better = gains[pot] > TIE
            rows.append(
                (number(pot), usual, number(best[pot]) if better else usual, WINS.amount(gains[pot]) if better else "–")
            )
        return Grid(
            say("The best reply's bets"),
            (say("Pot"), say("The rule bets"), say("The best reply bets"), say("Its gain at that pot")),
            rows,
        )

    @property
    def _bet_axis(self) -> Axis:
        return Axis(say("Bet"), 0, self.game.target, Unit.WHOLE)

    def _bets(self, strategy: str) -> Chart:
        series = [Series(_spelled(strategy), SeriesKind.DOTS, _dots(self.game.policy(strategy)))]
        if strategy != EQUILIBRIUM:
            series.insert(
                0, Series(_spelled(EQUILIBRIUM), SeriesKind.DOTS, _dots(self.game.policy(EQUILIBRIUM)), Tone.MUTED)
            )
        target = self.game.target
        finish = Series(
            say("Heads reaches the target"), SeriesKind.DASHED, ((target / 2, target / 2), (target, 0)), Tone.MUTED
        )
        summary = say("Each dot is a bet. On the dashed line or above it, heads wins for everyone.")
        return Chart(say("The bet at every pot"), summary, self.pots, self._bet_axis, [finish, *series])

    def _map(self, pot: int, bet: int, others: str) -> Scene:
        game = self.game
        view = game.view_at({"pot": pot}, 0)
        capped = min(bet, pot)
        analysis = game.build_analysis((others,) * game.players, 0)
        values = analysis.values(view)
        best = next(action for action, worth in values.items() if worth >= max(values.values()) - TIE)
        figures: dict[str, str] = {
            say("Bet {bet} wins", bet=capped): WINS.show(values[str(capped)]),
            say("Best bet"): Figure(best),
            say("It wins"): WINS.show(values[best]),
        }
        limit = say("A bet can be at most the pot, {pot}.", pot=pot) if bet > pot else ""
        words = sentences(limit, analysis.explain(view, str(capped)))
        charts = analysis.chord_chart(pot, capped), analysis.bets_chart(pot, capped)
        return Scene(words, charts, figures, buttons={say("Make the best bet"): {"bet": best}})

    def _contenders(self) -> dict[str, str]:
        """Each strategy, with a label short enough for an axis."""
        rules: dict[str, str] = {opponents.ALL_BUT_ONE: say("Leave 1"), opponents.LEAVE_TWO: say("Leave 2")}
        rules |= {f"finish-from-{chips}": say("From {pot}", pot=chips) for chips in (self.half, self.two_thirds)}
        return (
            rules
            | {EQUILIBRIUM: say("Sharps")}
            | ({opponents.LOGIT: say("Lottie")} if opponents.LOGIT in self.game.roster() else {})
        )

    def _rules(self, shown: str) -> Scene:
        game = self.game
        contenders = self._contenders()
        gaps = {strategy: game.gap(strategy) for strategy in contenders}
        rows = []
        for strategy, gap in gaps.items():
            worths = game.worths((strategy,) * game.players)
            all_win = 1 - sum(1 - worth for worth in worths)  # At most one player loses.
            rows.append((_spelled(strategy), *map(WINS.show, (*worths, all_win)), WINS.figure(gap)))
        columns = (say("Everyone plays"), *game.seat_names[: game.players], say("All win"), say("Gap, in points"))
        bars = list(enumerate((gap if gap > TIE else 0 for gap in gaps.values()), 1))
        series = (
            Series(say("Can be beaten"), SeriesKind.BARS, [bar for bar in bars if bar[1]], Tone.BAD),
            Series(say("Equilibrium"), SeriesKind.MARKER, [bar for bar in bars if not bar[1]], Tone.BEST),
        )
        across = Axis(say("Rule that everyone follows"), 0.5, len(bars) + 0.5, names=tuple(contenders.values()))
        up = Axis(say("Gap"), 0, max(0.01, 1.1 * max(gaps.values())), Unit.PERCENT)
        chart = Chart(
            say("What breaking ranks can gain"), say("Only a rule with no gap is an equilibrium."), across, up, series
        )
        words = say(
            "The gap is the most that one player can gain, from any position, by being the only one to break the rule."
        )
        return Scene(words, (chart, self._bets(shown)), tables=(Grid(say("Who wins under each rule"), columns, rows),))

    def _against_the_rule(self) -> tuple[Floats, Floats]:
        """While everyone follows the rule: the worth of each handover, and the gain at each pot from one other bet."""
        policy = self.game.policy(self.first_try())
        handover = chain.win_chances([policy] * self.game.players, 0)[1]
        return handover, gains_over(policy, handover)

    def _beat(self, pot: int, answer: str) -> Scene:
        """One bet changes, and then everyone goes back to the rule."""
        game = self.game
        policy = game.policy(self.first_try())
        handover, gains = self._against_the_rule()
        worths = chain.bet_worths(handover, pot).tolist()
        bet = int(policy[pot].argmax())
        best = int(np.argmax(np.array(worths) >= max(worths) - TIE)) + 1
        rule_wins = say("The rule's bet of {bet} wins", bet=bet)
        figures: dict[str, str] = {rule_wins: WINS.show(worths[bet - 1])}
        series = [Series(say("The rule: {bet}", bet=bet), SeriesKind.MARKER, ((bet, worths[bet - 1]),), Tone.YOU)]
        across = Axis(say("Bet"), 0.5, pot + 0.5, Unit.WHOLE)
        title = say("Every bet at a pot of {pot}", pot=pot)
        up = worth_axis(say("Your chance to win"), WINS, worths)
        if answer == "hidden":
            thinks = game.character(self.first_try()).thinks
            words = say("Everyone follows this rule: “{rule}” The pot is {pot}. Your bet?", rule=thinks, pot=pot)
            chart = Chart(title, say("The other bets are still hidden."), across, up, series)
            buttons: dict[str, dict[str, str]] = {say("Show every bet"): {"answer": "shown"}}
            return Scene(words, (chart,), figures | {say("A better bet"): "?"}, buttons=buttons)
        series.insert(0, Series(say("Other bets"), SeriesKind.DOTS, list(enumerate(worths, 1)), Tone.MUTED))
        words = say("At a pot of {pot} no single bet beats the rule's.", pot=pot)
        if gains[pot] > TIE:
            series.append(
                Series(say("Better: {bet}", bet=best), SeriesKind.MARKER, ((best, worths[best - 1]),), Tone.BEST)
            )
            better, usual = WINS.pair(worths[best - 1], worths[bet - 1])
            figures = {rule_wins: _in_percent(usual), say("A bet of {bet} wins", bet=best): _in_percent(better)}
            words = say(
                "Bet {best}, not {bet}, and follow the rule ever after. One better bet proves it is no equilibrium.",
                best=best,
                bet=bet,
            )
        beaten = [(other, float(gains[other])) for other in np.flatnonzero(gains > TIE).tolist()]
        summary = say_count(
            "Another bet does better at {beaten} of the {count} pot.",
            "Another bet does better at {beaten} of the {count} pots.",
            game.target - 1,
            beaten=len(beaten),
        )
        gain = Axis(say("Gain from one bet"), 0, max(0.01, 1.1 * float(gains.max())), Unit.PERCENT)
        charts = (
            Chart(title, say("Each dot is one bet, with the rule followed afterwards."), across, up, series),
            Chart(
                say("Where the rule fails"), summary, self.pots, gain, (Series("", SeriesKind.BARS, beaten, Tone.BAD),)
            ),
        )
        buttons = {say("Hide the answer"): {"answer": "hidden"}}
        if beaten:
            buttons[say("Go to its worst pot")] = {"pot": str(gains.argmax())}
        return Scene(words, charts, figures, buttons=buttons)


def _in_percent(figure: str) -> str:
    """A quoted chance may be a phrase, such as "over 99.9", which takes no sign."""
    return Figure(f"{figure}%") if isinstance(figure, Figure) else say("{figure} in 100", figure=figure)


def _spelled(strategy: str) -> str:
    """A contender's name as a message. Its English is the name itself, by which downloads know it."""
    family, _, chips = strategy.rpartition("-")
    if family == opponents.FINISH_FROM:
        return say("finish-from-{chips}", chips=int(chips))
    hyphenated = {opponents.ALL_BUT_ONE: say("all-but-one"), opponents.LEAVE_TWO: say("leave-two")}
    hyphenated[opponents.LOGIT] = say("logit")
    return hyphenated.get(strategy) or opponents.LABELS[strategy]


def _dots(policy: Policy) -> list[Point]:
    return [(pot, bet) for pot, bet in np.argwhere(policy > 0).tolist()]
