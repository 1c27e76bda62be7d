"""Where a bet's worth comes from, in arithmetic on its lap, and the lap rule as the estimate in one's head."""

from collections.abc import Mapping, Sequence

from ..core.figures import number, percent
from ..core.messages import listed, say, sentences
from ..core.scale import TIE, WINS
from ..core.workings import Part, Step
from .lap import LAST_CHIP_WEIGHT, Lap
from .lap_words import MOST_POTS_NAMED, Counting, name_pots

DIGITS = 2

RISKS = Part(
    say("Where each pot’s risk comes from"),
    (
        Step(say("The last chip is the worst pot to get: you must bet it, and tails loses at once.")),
        Step(say("Any pot’s risk is this same sum, done one lap later for the best bet there.")),
        Step(say("So start every risk at 0, and do the sums for all pots again and again. The figures soon settle.")),
    ),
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
    return Part(say("Betting {bet}", bet=lap.bet), steps)


def estimate(laps: Sequence[Lap], ruled: Lap, cost: float) -> list[Step]:
    """The lap rule on these laps, and on its own choice, which gives away `cost`."""
    compared = {lap.bet: lap for lap in (*laps, ruled) if not lap.all_in}
    counting = Counting(*compared.values())
    rule = say(
        "Never bet it all. Count each bet’s lap: its danger is its returns, plus twice its last chips. "
        "Choose the least danger."
    )
    if cost <= TIE:
        verdict = say("Of all bets, {bet} has the least danger, and no bet wins more.", bet=ruled.bet)
    else:
        choice = {"bet": ruled.bet, "cost": WINS.amount(cost)}
        verdict = say("Of all bets, {bet} has the least danger. The rule is rough: here it gives up {cost}.", **choice)
    return [Step(rule), *(_danger(lap, counting) for lap in compared.values()), Step(verdict)]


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
    digits = 0 if counting.in_ways else 1
    returns = round(lap.returns * counting.total, digits)
    last_chips = round(lap.last_chip * counting.total, digits)
    danger = say(
        "{returns} + {weight} × {last_chips} = {danger}",
        returns=number(returns, digits),
        weight=LAST_CHIP_WEIGHT,
        last_chips=number(last_chips, digits),
        danger=number(returns + LAST_CHIP_WEIGHT * last_chips, digits),
    )
    return Step(say("The danger of betting {bet}:", bet=lap.bet), danger)
