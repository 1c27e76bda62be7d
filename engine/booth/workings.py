"""Where the booth's worths come from, in arithmetic alone."""

from collections import Counter
from math import prod
from statistics import fmean

from ..core import sums
from ..core.messages import listed, say, say_count
from ..core.sums import chance, equation
from ..core.workings import Part, Step, Workings
from .choice import KeepOrDraw
from .estimate import estimate_steps
from .rules import show_number
from .solver import KeepCurve
from .table import Keeping, KeepTable, redraw_chance, steps

SAMPLES = tuple((tenth + 0.5) / 10 for tenth in range(10))


def work_out(choice: KeepOrDraw) -> Workings:
    title = say("Keeping {held} wins {chance}", held=show_number(choice.held), chance=chance(choice.keep))
    keeping = Part(title, _keeping(choice))
    if not choice.left:
        return Workings((keeping,))
    drawing = Part(say("Drawing again wins {chance}", chance=chance(choice.redraw)), _drawing(choice))
    return Workings((keeping, drawing), estimate_steps(choice))


def _keeping(choice: KeepOrDraw) -> list[Step]:
    held = show_number(choice.held)
    first, *others = tables = Counter(choice.rivals)
    opening = say_count(
        "Keeping wins if the rival ends below {held}, so go through the ways in which that can happen.",
        "Keeping wins if each of the {count} rivals ends below {held}. Start with the ways in which one can.",
        len(choice.rivals),
        held=held,
    )
    worked = [Step(opening), *_ending_below(first, choice.held)]
    below = {table: KeepCurve([table])(choice.held) for table in tables}
    if others:
        chances = listed(chance(below[table]) for table in others)
        worked.append(Step(say("For those who play otherwise, the same steps give {chances}.", chances=chances)))
    if len(choice.rivals) > 1:
        together = sums.product([below[table] for table in tables.elements()])
        multiply = say("No rival sees another’s number, so multiply their chances.")
        worked.append(Step(multiply, equation(together, chance(choice.keep))))
    return worked


def _ending_below(rival: KeepTable, held: float) -> list[Step]:
    passes = [redraw_chance(keeping) for keeping in rival]
    stops = [_kept_below(keeping, held) for keeping in (*rival, 0.0)]

    def describe(passed: int) -> str:
        both = {"held": show_number(held), "kept": chance(stops[passed])}
        if not passed:
            return say(
                "The rival keeps a first number below {held}. It draws one in {below} of games, and throws one back in "
                "{back}, which leaves {kept}.",
                below=chance(held),
                back=chance(held - stops[0]),
                **both,
            )
        return say_count(
            "It throws back its first number ({back} of games), then keeps one below {held} ({kept} of those).",
            "It throws back {count} numbers ({back} of games), then keeps one below {held} ({kept} of those).",
            passed,
            back=chance(prod(passes[:passed])),
            **both,
        )

    never = Step(say("The rival never keeps a first number that low."))
    return [*([] if stops[0] else [never]), *sums.add_ways(passes, stops, describe)]


def _kept_below(keeping: Keeping, held: float) -> float:
    """The chance that one draw is below `held` and is kept."""
    return sum((min(high, held) - low) * kept for low, high, kept in steps(keeping) if low < held)


def _drawing(choice: KeepOrDraw) -> list[Step]:
    """From the last draw backwards. `worths[k]` is for k + 1 draws left."""
    worths = choice.plan.worths[::-1]
    wins = [choice.curve(sample) for sample in SAMPLES]
    last = say(
        "The last draw is equally likely to be any number, so it wins the average of what they all win. "
        "Do the steps above for ten of them: {first}, {second} and so on up to {last}.",
        first=SAMPLES[0],
        second=SAMPLES[1],
        last=SAMPLES[-1],
    )
    worked = _averaged(last, wins, None, worths[0])
    if choice.left > 2:
        words = say(
            "Doing the next step once for each extra draw gives {chance} for {count} draws.",
            count=choice.left - 1,
            chance=chance(worths[choice.left - 2]),
        )
        worked.append(Step(words))
    if choice.left > 1:
        floor = worths[choice.left - 2]
        words = say(
            "With {count} draws left, a poor number can be thrown back for {floor}. "
            "So raise the lower of the ten figures to that, and average again.",
            count=choice.left,
            floor=chance(floor),
        )
        worked += _averaged(words, wins, floor, choice.redraw)
    return worked


def _averaged(words: str, wins: list[float], floor: float | None, exact: float) -> list[Step]:
    rough = chance(fmean(max(win, floor or 0.0) for win in wins))
    worked = [Step(words, equation(sums.average(wins, chance, floor), rough))]
    if rough != chance(exact):
        worked.append(Step(say("With ever more numbers than ten, it settles at {chance}.", chance=chance(exact))))
    return worked
