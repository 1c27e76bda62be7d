"""What the steps of the pot's lesson share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ...core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ...core.messages import listed, say, say_count, sentences
from ...core.scale import TIE, WINS
from ...core.tree import Tree
from ...teaching.lab import worth_axis
from ...teaching.lesson import Choice, Reply, Sketch
from .. import chain
from ..analysis import PotAnalysis
from ..lap import LAST_CHIP_WEIGHT, Lap
from ..solved import SolvedPot


def bet_choice(analysis: PotAnalysis, pot: int, remarks: Mapping[int, str]) -> Choice:
    """A button for each bet in `remarks`. Its reply counts the lap, and then adds the remark."""
    worths = worths_at(analysis, pot)
    options: dict[str, Reply] = {}
    for bet, remark in remarks.items():
        right = worths[bet] >= max(worths.values()) - TIE
        verdict = say("No bet does better.") if right else remark
        options[say("Bet {bet}", bet=bet)] = Reply(sentences(weigh_bet(analysis, pot, bet), verdict), right)
    prompt = say_count(
        "With {count} chip in the pot, which bet is best?", "With {count} chips in the pot, which bet is best?", pot
    )
    return Choice(prompt, options)


def weigh_bet(analysis: PotAnalysis, pot: int, bet: int) -> str:
    """A bet's count, and then its exact worth as a check."""
    wins = say("It wins {wins} games in 100.", wins=WINS.quote(worths_at(analysis, pot)[bet], 0))
    return sentences(count_lap(analysis.laps.of(pot, bet)), wins)


def count_lap(lap: Lap) -> str:
    """The pots that come back, and the sum that makes the danger."""
    if lap.all_in:
        return say("Tails empties the pot, and you lose on the spot.")
    return say_count(
        "Betting {bet} returns once, with a pot of {pots}. Its danger is {count} + {weight} × {last_chips} = {danger}.",
        "Betting {bet} returns {count} times, with pots of {pots}. "
        "Its danger is {count} + {weight} × {last_chips} = {danger}.",
        round(lap.returns * lap.ways),
        bet=lap.bet,
        pots=listed(pot for pot, chance in lap.back.items() for _ in range(round(chance * lap.ways))),
        weight=LAST_CHIP_WEIGHT,
        last_chips=round(lap.last_chip * lap.ways),
        danger=danger(lap),
    )


def danger(lap: Lap) -> int:
    """The lap rule's score as a whole count, for rivals who do not mix."""
    return round(lap.score * lap.ways)


def laps_beside(game: SolvedPot, analysis: PotAnalysis, pot: int, tempting: int) -> Sequence[Tree]:
    """The coach's picture of a tempting bet's lap, beside the best bet's."""
    tempted, best = analysis.trees(game.view_at({"pot": pot}, 0), str(tempting))
    return replace(tempted, title=say("Tempting: bet {bet}", bet=tempting)), best


def handover_map(handover: list[float], pot: int) -> Chart:
    """What each pot is worth to the player who hands it over, with the present one marked."""
    across = Axis(say("Pot that you hand over"), 0, len(handover) - 1, Unit.WHOLE)
    up = worth_axis(say("Your chance to win"), WINS, handover[1:])
    now = Series(say("The pot now: {pot}", pot=pot), SeriesKind.DASHED, ((pot, up.low), (pot, up.high)), Tone.YOU)
    cliff = max(range(1, pot), key=lambda low: abs(handover[low + 1] - handover[low]))
    summary = say(
        "Tails moves the pot left, and heads as far right. Mind the cliff: handing over "
        "{low} wins {at_low}, and {high} wins {at_high}.",
        low=cliff,
        at_low=WINS.show(handover[cliff], 0),
        high=cliff + 1,
        at_high=WINS.show(handover[cliff + 1], 0),
    )
    return Chart(
        say("What each pot is worth to hand over"),
        summary,
        across,
        up,
        (Series("", SeriesKind.LINE, list(enumerate(handover))[1:]), now),
    )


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
