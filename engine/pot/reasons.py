"""Why one bet beats another, by the next lap.

A bet short of the whole pot loses only from the pots that come back, so its risk is Σ chance(pot) × risk(pot). Let m
be the average risk of the better bet's other pots, those above one chip. The worse bet's extra risk is then exactly

    extra last chips × (risk(1) − m)  +  extra returns × m  +  Σ chance(pot) × (risk(pot) − m) over its other pots

The first two terms are the counts' part, and the third is the pots' part. A reason names what makes up the most.
No pot is as risky as the last chip, and betting it all is never best, as it loses half the time at once.
A reason never says "you", as it is also shown to people who did not make the bet.
"""

from collections.abc import Sequence

from ..core.messages import say, sentences
from ..core.scale import WINS
from .chain import TIE
from .lap import Lap, Laps
from .lap_words import Counting, name_pots


def why_worse(own: Lap, best: Lap, risks: Sequence[float]) -> str:
    """`risks` is the chance of losing from each pot, on one's own turn."""
    if own.all_in:
        return _all_in(own, best)
    extra_last_chips = own.last_chip - best.last_chip
    extra_returns = own.returns - best.returns
    usual = _average_risk(best if best.other_pots else own, risks)
    counts_part = extra_last_chips * (risks[1] - usual) + extra_returns * usual
    excess = {pot: chance * (risks[pot] - usual) for pot, chance in own.other_pots.items()}
    counts_agree = min(extra_last_chips, extra_returns) > -TIE
    if counts_part >= sum(excess.values()) - TIE:
        return _counted_out(own, best) if counts_agree else sentences(_higher_count(own, best), _outweighs(own, best))
    culprit = max(excess, key=excess.__getitem__)
    if counts_agree and counts_part > TIE:
        riskier = say("It also brings back riskier pots, like {pot}.", pot=culprit)
        return sentences(_higher_count(own, best), riskier)
    return sentences(_unsettled(own, best), _riskier_pots(own.bet, culprit, _average_risk(own, risks), usual))


def why_best(lap: Lap, laps: Laps, best_bets: Sequence[int]) -> str:
    """Its counts, and how they stand among those of the other bets."""
    counts = Counting(lap).both_counts(lap)
    lower = laps.bets_with_lower_counts(lap)
    if not lap.returns:
        return counts
    if not lower:
        return sentences(counts, say("Only all-in cuts one count without raising the other."))
    tempting = [bet for bet in lower if bet not in best_bets]
    if not tempting:
        return counts
    return sentences(counts, say("Bet {bet} counts lower, but brings back riskier pots.", bet=tempting[0]))


def walk_through(lap: Lap, target: int) -> str:
    """A hint: one bet's lap as an example, which leaves the player to try others."""
    tails = lap.pot - lap.bet
    heads = lap.pot + lap.bet
    if heads < target:
        handed = say("Say you bet {bet}, and hand over {tails} or {heads}.", bet=lap.bet, tails=tails, heads=heads)
    else:
        handed = say("Say you bet {bet}: heads wins, and tails hands over {tails}.", bet=lap.bet, tails=tails)
    back = say("You may get back {pots}.", pots=name_pots(lap.back)) if lap.back else ""
    return sentences(handed, back, Counting(lap).both_counts(lap), say("Can that be cut?"))


def _average_risk(lap: Lap, risks: Sequence[float]) -> float:
    pots = lap.other_pots
    return sum(chance * risks[pot] for pot, chance in pots.items()) / sum(pots.values()) if pots else 0.0


def _all_in(own: Lap, best: Lap) -> str:
    counting = Counting(best)
    return say(
        "Bet it all, and one tails loses the game. Bet {best}, and the last chip comes back in {share}.",
        best=best.bet,
        share=counting.share(counting.count(best.last_chip)),
    )


def _more_last_chips(own: Lap, best: Lap) -> bool:
    return own.last_chip > best.last_chip + TIE


def _counted_out(own: Lap, best: Lap) -> str:
    """The higher count in full, where it is the whole reason."""
    counting = Counting(own, best)
    if not counting.in_ways:
        return _higher_count(own, best)
    lap = {"bet": own.bet, "best": best.bet, "ways": own.ways, "coins": own.coins}
    if _more_last_chips(own, best):
        more, fewer = counting.pair(own.last_chip, best.last_chip)
        return say(
            "Bet {bet}, and in {more} of the {ways} ways the next {coins} coins can fall, the last chip comes "
            "back. Bet {best}, and it is {fewer} of {ways}.",
            more=more,
            fewer=fewer,
            **lap,
        )
    more, fewer = counting.pair(own.returns, best.returns)
    return say(
        "Bet {bet}, and in {more} of the {ways} ways the next {coins} coins can fall, the pot comes back. "
        "Bet {best}, and it is {fewer} of {ways}.",
        more=more,
        fewer=fewer,
        **lap,
    )


def _higher_count(own: Lap, best: Lap) -> str:
    counting = Counting(own, best)
    if _more_last_chips(own, best):
        more, fewer = counting.pair(own.last_chip, best.last_chip)
        counts = {"bet": own.bet, "share": counting.share(more), "fewer": fewer}
        return say("Bet {bet} brings the last chip back in {share}, against {fewer}.", **counts)
    more, fewer = counting.pair(own.returns, best.returns)
    counts = {"bet": own.bet, "share": counting.share(more), "fewer": fewer}
    return say("Bet {bet} brings the pot back in {share}, against {fewer}.", **counts)


def _outweighs(own: Lap, best: Lap) -> str:
    counting = Counting(own, best)
    if _more_last_chips(own, best):
        fewer, more = counting.pair(own.returns, best.returns)
        return say("That outweighs its fewer returns ({fewer} against {more}).", fewer=fewer, more=more)
    fewer, more = counting.pair(own.last_chip, best.last_chip)
    return say("That outweighs its fewer last chips ({fewer} against {more}).", fewer=fewer, more=more)


def _unsettled(own: Lap, best: Lap) -> str:
    if max(abs(own.returns - best.returns), abs(own.last_chip - best.last_chip)) <= TIE:
        return say("Their returns and last chips are equal.")
    return say("Returns and last chips don’t settle it.")


def _riskier_pots(bet: int, culprit: int, own_risk: float, best_risk: float) -> str:
    more, less = WINS.pair(own_risk, best_risk)
    risks = {"bet": bet, "pot": culprit, "more": more, "less": less}
    return say("Bet {bet} brings back riskier pots, like {pot}: they lose {more} in 100, against {less}.", **risks)
