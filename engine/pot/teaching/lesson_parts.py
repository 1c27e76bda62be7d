"""What the steps of the pot's lesson share."""

from collections.abc import Mapping

import numpy as np

from ...core.chart import Axis, Chart, Series
from ...core.messages import say, say_count, sentences
from ...core.scale import TIE, WINS
from ...teaching.lab import worth_axis
from ...teaching.lesson import Choice, Reply, Sketch
from .. import chain
from ..analysis import PotAnalysis
from ..solved import SolvedPot


def bet_choice(analysis: PotAnalysis, pot: int, remarks: Mapping[int, str]) -> Choice:
    """A button for each bet in `remarks`. Its reply follows both tosses, and then adds the remark."""
    worths = worths_at(analysis, pot)
    options: dict[str, Reply] = {}
    for bet, remark in remarks.items():
        right = worths[bet] >= max(worths.values()) - TIE
        verdict = say("No bet does better.") if right else remark
        options[say("Bet {bet}", bet=bet)] = Reply(sentences(_both_tosses(analysis, pot, bet), verdict), right)
    prompt = say_count(
        "With {count} chip in the pot, which bet is best?", "With {count} chips in the pot, which bet is best?", pot
    )
    return Choice(prompt, options)


def _both_tosses(analysis: PotAnalysis, pot: int, bet: int) -> str:
    (tails, if_tails), (heads, if_heads) = analysis.chord(pot, bet)
    up = say("{pot} ({chance})", pot=heads, chance=WINS.show(if_heads, 0))
    down = say("{pot} ({chance})", pot=tails, chance=WINS.show(if_tails, 0))
    wins = WINS.quote(worths_at(analysis, pot)[bet], 0)
    finishes = heads >= analysis.target
    if finishes and tails:
        return say("Heads wins at once and tails hands over {down}, so you win {wins} in 100.", down=down, wins=wins)
    if finishes:
        return say("Heads wins at once and tails loses at once, so you win {wins} in 100.", wins=wins)
    if tails:
        return say(
            "Heads hands over {up} and tails hands over {down}, so you win {wins} in 100.", up=up, down=down, wins=wins
        )
    return say("Heads hands over {up} and tails loses at once, so you win {wins} in 100.", up=up, wins=wins)


def handover_map(handover: list[float], pot: int) -> Chart:
    """What each pot is worth to the player who hands it over, with the present one marked."""
    across = Axis(say("Pot that you hand over"), 0, len(handover) - 1, "whole")
    up = worth_axis(say("Your chance to win"), WINS, handover[1:])
    now = Series(say("The pot now: {pot}", pot=pot), "dashed", ((pot, up.low), (pot, up.high)), "you")
    cliff = max(range(1, pot), key=lambda low: abs(handover[low + 1] - handover[low]))
    summary = say(
        "Tails moves the pot left, and heads as far right. Mind the cliff: handing over "
        "{low} wins {at_low}, and {high} wins {at_high}.",
        low=cliff,
        at_low=WINS.show(handover[cliff], 0),
        high=cliff + 1,
        at_high=WINS.show(handover[cliff + 1], 0),
    )
    return Chart(say("The map"), summary, across, up, (Series("", "line", list(enumerate(handover))[1:]), now))


def handover_tiles(handover: list[float], pot: int) -> Sketch:
    """The map of a tiny table, as a pile of chips for each pot."""
    return Sketch("handovers", {"chances": [WINS.show(chance, 0) for chance in handover], "pot": pot})


def midpoint(game: SolvedPot, analysis: PotAnalysis, pot: int) -> Sketch:
    """The algebra of the best bet at this pot."""
    view = game.view_at({"pot": pot}, 0)
    bet = best_bet(analysis, pot)
    return Sketch("midpoint", {"figures": analysis.working(view, str(bet))})


def against(game: SolvedPot, others: str) -> PotAnalysis:
    """The first seat's analysis when everyone else plays that strategy."""
    return game.build_analysis((others,) * game.players, 0)


def worths_at(analysis: PotAnalysis, pot: int) -> dict[int, float]:
    """The chance to win with each bet at this pot."""
    return dict(enumerate(chain.bet_worths(np.array(analysis.handover), pot).tolist(), 1))


def best_bet(analysis: PotAnalysis, pot: int) -> int:
    """The smallest of the best bets."""
    worths = worths_at(analysis, pot)
    return next(bet for bet, worth in worths.items() if worth >= max(worths.values()) - TIE)
