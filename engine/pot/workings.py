"""Where a bet's worth comes from, in arithmetic on its lap, and the lap rule as the estimate in one's head."""

from collections.abc import Mapping, Sequence

from ..core.figures import percent
from ..core.messages import listed, say, sentences
from ..core.scale import TIE, WINS
from ..core.workings import Part, Step
from .lap import Lap
from .lap_words import MOST_POTS_NAMED, Counting, name_pots

DIGITS = 2
MOST_TIES_NAMED = 5

RISKS = Part(
    say("Where each pot’s risk comes from"),
    (
        Step(say("The last chip is the worst pot to get: you must bet it, and tails loses at once.")),
        Step(say("Any pot’s risk is this same sum, done one lap later for the best bet there.")),
        Step(say("So start every risk at 0, and do the sums for all pots again and again. The figures soon settle.")),
    ),
    folded=True,
)


def worth_part(lap: Lap, risks: Sequence[float]) -> Part:
    """`risks` is the chance of losing from each pot, on one's own turn."""
    counting = Counting(lap)
    follow = say("Follow the coins once round the table.")
    steps = [Step(sentences(follow, counting.both_counts(lap)))]
    losses = []
    if lap.all_in:
        losses.append(0.5)
        steps.append(Step(say("Your own tails loses at once."), percent(0.5, DIGITS)))
    for pots in _groups(lap):
        losses.append(sum(chance * risks[pot] for pot, chance in pots.items()))
        steps.append(_coming_back(pots, losses[-1], counting))
    taken = listed([percent(1), *(percent(loss, DIGITS) for loss in losses)], " − ")
    total = say("{sum} ≈ {result}", sum=taken, result=percent(1 - sum(losses), 1))
    steps.append(Step(say("In every other case you win, so take the losses away."), total))
    # With one chip there is no danger to count, so this sum is all that there is to show.
    return Part(say("The exact sum for betting {bet}", bet=lap.bet), steps, folded=lap.pot > 1)


def estimate(laps: Sequence[Lap], ruled: Lap, safest: Sequence[int], cost: float) -> list[Step]:
    """The lap rule on these laps, and on `ruled`, which is one of its `safest` bets and gives away `cost`."""
    compared = {lap.bet: lap for lap in (*laps, ruled) if not lap.all_in}
    counting = Counting(*compared.values())
    rule = say(
        "Never bet it all. Count each bet’s lap: its danger is its returns, plus twice its last chips. "
        "Choose the least danger."
    )
    if cost <= TIE:
        check = say("No bet wins more than {bet} does.", bet=ruled.bet)
    else:
        check = say("The rule is rough: betting {bet} gives up {cost}.", bet=ruled.bet, cost=WINS.amount(cost))
    verdict = sentences(_least_danger(ruled.bet, safest), check)
    return [Step(rule), *(_danger(lap, counting) for lap in compared.values()), Step(verdict)]


def _least_danger(bet: int, safest: Sequence[int]) -> str:
    if len(safest) == 1:
        return say("Of all bets, {bet} has the least danger.", bet=bet)
    if len(safest) <= MOST_TIES_NAMED:
        return say("Bets of {bets} tie for the least danger.", bets=listed(safest))
    return say("Many bets tie for the least danger, and {bet} is one of them.", bet=bet)


def _groups(lap: Lap) -> list[Mapping[int, float]]:
    """Each pot that comes back by itself, unless there are too many. Then all but the last chip go together."""
    if len(lap.back) <= MOST_POTS_NAMED:
        return [{pot: chance} for pot, chance in lap.back.items()]
    return [{1: lap.last_chip}, lap.other_pots] if lap.last_chip else [lap.other_pots]


def _coming_back(pots: Mapping[int, float], loss: float, counting: Counting) -> Step:
    chance = sum(pots.values())
    risk = percent(loss / chance, DIGITS)
    values = {"pots": name_pots(pots), "share": counting.share(counting.count(chance)), "risk": risk}
    if len(pots) == 1:
        words = say("A pot of {pots} comes back in {share}. From there, your risk of losing is {risk}.", **values)
    else:
        words = say("You face {pots} in {share}. From those, your average risk of losing is {risk}.", **values)
    if counting.in_ways:
        factor: str = say("{count}/{ways}", count=counting.count(chance), ways=counting.total)
    else:
        factor = percent(chance, DIGITS)
    return Step(words, say("{chance} × {risk} ≈ {loss}", chance=factor, risk=risk, loss=percent(loss, DIGITS)))


def _danger(lap: Lap, counting: Counting) -> Step:
    if lap.back:
        opening = say("Bet {bet} can bring back {pots}.", bet=lap.bet, pots=name_pots(lap.back))
    else:
        opening = say("Bet {bet} brings nothing back.", bet=lap.bet)
    return Step(sentences(opening, counting.both_counts(lap)), counting.danger_sum(lap))
