"""Payoff matrices, dominance, best responses and Nash equilibrium."""

from collections.abc import Mapping
from dataclasses import replace

from ...booth.game import Booth
from ...booth.opponents import strategy_name
from ...core.chart import Grid
from ...core.figures import number
from ...core.messages import listed, say, sentences
from ...core.setup import Setup
from ...core.workings import Step
from ..worksheet import BLANK, Exercise, Numbers, Worksheet
from .positions import exercises_of, posed

Wins = Mapping[float, Mapping[float, float]]
"""[own cutoff][rival's cutoff]: the wins in 100."""


def worksheet(numbers: Numbers) -> Worksheet:
    game = Booth()
    low = numbers.pick("low", (0.1, 0.2, 0.3))
    middle = numbers.pick("middle", ((0.5, 0.7), (0.6, 0.7), (0.4, 0.5), (0.4, 0.7), (0.4, 0.6)))
    high = numbers.pick("high", (0.8, 0.9))
    wins = wins_among(low, *middle, high)
    rival = numbers.pick("rival", (low, high))
    keep = _keep_or_draw(high, numbers.pick("held", (0.35, 0.45, 0.55)))
    rules = sentences(game.describe(), game.strategy_help)
    return Worksheet(rules, (_complete(wins), _best_response(wins, rival), _dominated(wins), _equilibrium(wins), keep))


def wins_among(*cutoffs: float) -> Wins:
    def wins(own: float, rival: float) -> float:
        return round(100 * Booth().worths((strategy_name((own,)), strategy_name((rival,))))[0], 1)

    return {own: {rival: wins(own, rival) for rival in cutoffs} for own in cutoffs}


def best_response(wins: Wins, rival: float) -> float:
    return max(wins, key=lambda own: wins[own][rival])


def dominators(wins: Wins) -> dict[float, list[float]]:
    """Each strictly dominated cutoff, with those that dominate it."""
    better = {own: [other for other in wins if all(wins[other][at] > wins[own][at] for at in wins)] for own in wins}
    return {own: others for own, others in better.items() if others}


def stable_cutoff(wins: Wins) -> float:
    return next(cutoff for cutoff in wins if best_response(wins, cutoff) == cutoff)


def _complete(wins: Wins) -> Exercise:
    columns = (say("Your cutoff"), *(number(rival, 1) for rival in wins))
    filled = [(number(own, 1), *(number(won, 1) for won in row.values())) for own, row in wins.items()]
    upper = [
        (number(own, 1), *(number(won, 1) if rival > own else BLANK for rival, won in row.items()))
        for own, row in wins.items()
    ]
    title = say("Your wins in 100, against each cutoff of the rival’s")
    return Exercise(
        say("Complete the payoff matrix."),
        say("The two players’ wins add up to 100, and equal cutoffs win 50 each."),
        table=Grid(title, columns, upper),
        filled=Grid(title, columns, filled),
    )


def _best_response(wins: Wins, rival: float) -> Exercise:
    best = best_response(wins, rival)
    return Exercise(
        say("Of these cutoffs, which is the best response to {cutoff}?", cutoff=rival),
        number(best, 1),
        (Step(say("It has the highest payoff in that column."), number(wins[best][rival], 1)),),
    )


def _dominated(wins: Wins) -> Exercise:
    beaten = dominators(wins)
    working = [
        Step(say("In every column, {cutoff} wins less than {others}.", cutoff=cutoff, others=listed(others)))
        for cutoff, others in beaten.items()
    ]
    return Exercise(say("Which cutoffs are dominated, and by what?"), listed(beaten), working)


def _equilibrium(wins: Wins) -> Exercise:
    stable = stable_cutoff(wins)
    changing = max(wins[own][stable] for own in wins if own != stable)
    return Exercise(
        say("Find the Nash equilibrium of this matrix, and show that it is one."),
        say("Both play {cutoff}.", cutoff=stable),
        (Step(say("Each wins 50. A player who changes alone wins at most {wins:.1f}.", wins=changing)),),
    )


def _keep_or_draw(rival: float, held: float) -> Exercise:
    (exercise,) = exercises_of(posed(Setup(Booth(), strategy_name((rival,))), {"draw": 1, "number": held}))
    given = say(
        "Your rival’s cutoff is {cutoff}, so a fresh draw wins {wins:.1f} in 100.",
        cutoff=rival,
        wins=wins_among(0, rival)[0][rival],
    )
    return replace(exercise, prompt=sentences(given, exercise.prompt))
