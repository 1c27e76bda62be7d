"""A lap as a tree: every coin where the table is small, and summed up by how it ends where it is not."""

from collections.abc import Sequence

from ..core.chart import Tone
from ..core.figures import number
from ..core.messages import say, sentences
from ..core.tree import Branch, Tree
from .chain import TIE
from .lap import Lap, Laps
from .lap_words import Counting

MOST_COINS_DRAWN = 3
TAILS = say("T")
HEADS = say("H")


def lap_trees(laps: Laps, own: Lap, best: Lap) -> tuple[Tree, ...]:
    """The player's lap beside the best one, both drawn the same way. A best bet stands alone."""
    counting = Counting(own, best)
    best_tree = _tree(laps, best, counting, say("Best: bet {bet}", bet=best.bet), Tone.BEST)
    if own.bet == best.bet:
        return (best_tree,)
    return _tree(laps, own, counting, say("Chosen: bet {bet}", bet=own.bet), Tone.YOU), best_tree


def _tree(laps: Laps, lap: Lap, counting: Counting, title: str, tone: Tone) -> Tree:
    sides = _sides(lap.pot, lap.bet)
    if counting.in_ways and lap.coins <= MOST_COINS_DRAWN:
        branches = [_own_ending(laps, side, pot) or _coin(laps, side, pot, laps.rivals) for side, pot in sides]
        columns = [say("Coin {place}", place=place + 1) for place in range(lap.coins)]
    else:
        branches = [_own_ending(laps, side, pot) or _summed_up(laps, side, pot, counting) for side, pot in sides]
        columns = [say("First coin"), say("Of {total}", total=counting.total)]
    danger = "" if lap.all_in else say("Its danger is {sum}.", sum=counting.danger_sum(lap))
    return Tree(title, sentences(counting.both_counts(lap), danger), tuple(branches), tuple(columns), tone)


def _sides(pot: int, bet: int) -> tuple[tuple[str, int], ...]:
    return (TAILS, pot - bet), (HEADS, pot + bet)


def _own_ending(laps: Laps, side: str, pot: int) -> Branch | None:
    if pot == 0:
        return Branch(side, number(pot), say("lost"), Tone.BAD)
    return Branch(side, number(pot), say("all win"), Tone.BEST) if pot >= laps.target else None


def _coin(laps: Laps, side: str, pot: int, rivals: Sequence[int]) -> Branch:
    """The pot after a coin, and all that follows while `rivals` have still to bet."""
    if not 0 < pot < laps.target:
        return Branch(side, number(pot), say("all win") if pot else say("rival loses"), Tone.BEST)
    if not rivals and pot == 1:
        return Branch(side, number(pot), say("last chip"), Tone.BAD)
    if not rivals:
        return Branch(side, number(pot), say("returns"), Tone.SECOND)
    (bet,) = laps.bets(rivals[0], pot)
    following = tuple(_coin(laps, *landing, rivals[1:]) for landing in _sides(pot, bet))
    return Branch(side, number(pot), say("rival bets {bet}", bet=bet), branches=following)


def _summed_up(laps: Laps, side: str, handed: int, counting: Counting) -> Branch:
    back = laps.back_from(handed)
    returns = sum(back.values())
    last_chip = back.get(1, 0.0)
    endings: tuple[tuple[float, str, Tone], ...] = (
        (last_chip, say("last chip"), Tone.BAD),
        (returns - last_chip, say("other pots"), Tone.SECOND),
        (1 - returns, say("won"), Tone.BEST),
    )
    branches = tuple(Branch("", counting.count(share / 2), note, tone) for share, note, tone in endings if share > TIE)
    return Branch(side, number(handed), say("handed over"), branches=branches)
