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
    pots_part = sum(chance * (risks[pot] - usual) for pot, chance in own.other_pots.items())
    counts_agree = min(extra_last_chips, extra_returns) > -TIE
    if counts_part >= pots_part - TIE:
        return _counted_out(own, best) if counts_agree else sentences(_higher_count(own, best), _outweighs(own, best))
    opening = _higher_count(own, best) if counts_agree and counts_part > TIE else _danger_compared(own, best)
    return sentences(opening, _telling_pot(own, best, risks, usual))


def why_best(lap: Lap, laps: Laps, best_bets: Sequence[int]) -> str:
    """Its counts, and how its danger stands among the other bets'."""
    counts = Counting(lap).both_counts(lap)
    if not lap.returns:
        return counts
    safest = laps.rule_bets(lap.pot)
    if lap.bet in safest:
        return sentences(counts, say("All-in aside, no bet has less danger."))
    tempting = [bet for bet in safest if bet not in best_bets]
    if not tempting:
        return counts
    return sentences(counts, say("Bet {bet} has less danger, but loses more later.", bet=tempting[0]))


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
    """The higher count in full, and the danger that it makes, where that is the whole reason."""
    counting = Counting(own, best)
    if not counting.in_ways:
        return _higher_count(own, best)
    lap = {"bet": own.bet, "ways": own.ways}
    danger = say("Its danger is {more}, against {less}.", more=counting.danger(own), less=counting.danger(best))
    if _more_last_chips(own, best):
        more, fewer = counting.pair(own.last_chip, best.last_chip)
        count = say(
            "Bet {bet} brings the last chip back in {more} of the {ways} ways the coins can fall, against {fewer}.",
            more=more,
            fewer=fewer,
            **lap,
        )
    else:
        more, fewer = counting.pair(own.returns, best.returns)
        count = say(
            "Bet {bet} brings the pot back in {more} of the {ways} ways the coins can fall, against {fewer}.",
            more=more,
            fewer=fewer,
            **lap,
        )
    return sentences(count, danger)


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
    if counting.in_ways and own.score > best.score + TIE:
        dangers = {"more": counting.danger(own), "less": counting.danger(best)}
        if _more_last_chips(own, best):
            return say("Despite fewer returns, its danger is {more}, against {less}.", **dangers)
        return say("Despite fewer last chips, its danger is {more}, against {less}.", **dangers)
    if _more_last_chips(own, best):
        fewer, more = counting.pair(own.returns, best.returns)
        return say("That outweighs its fewer returns ({fewer} against {more}).", fewer=fewer, more=more)
    fewer, more = counting.pair(own.last_chip, best.last_chip)
    return say("That outweighs its fewer last chips ({fewer} against {more}).", fewer=fewer, more=more)


def _danger_compared(own: Lap, best: Lap) -> str:
    if own.score > best.score + TIE:
        return say("Bet {bet} has more danger, and later laps count too.", bet=own.bet)
    if own.score < best.score - TIE:
        return say("Bet {bet} has less danger, but later laps count too.", bet=own.bet)
    return say("Bet {bet} has the same danger, so later laps decide.", bet=own.bet)


def _telling_pot(own: Lap, best: Lap, risks: Sequence[float], usual: float) -> str:
    """The pot that does most to part the two bets. It is risky or safe beside the `usual` risk."""
    extra = {pot: own.back.get(pot, 0.0) - best.back.get(pot, 0.0) for pot in (*own.other_pots, *best.other_pots)}
    pot = max(extra, key=lambda pot: extra[pot] * (risks[pot] - usual))
    if extra[pot] > 0:
        return say("It brings back a risky pot, {pot}, more often.", pot=pot)
    return say("It brings back a safe pot, {pot}, less often.", pot=pot)
