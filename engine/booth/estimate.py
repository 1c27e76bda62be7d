"""The booth's worths, roughly and in the head: pretend that every player ends with the best of their draws."""

from itertools import takewhile

from ..core.figures import number, percent
from ..core.messages import say, say_count
from ..core.sums import equation, power
from ..core.workings import Step
from .choice import KeepOrDraw
from .rules import show_number
from .table import redraw_chance

HANDICAP = 0.02  # Without it, the estimate keeps a little too readily against few rival draws.
FEW_DRAWS = 4


def estimate(held: float, left: int, rival_draws: int) -> tuple[float, float]:
    """What keeping and drawing again win, where the rivals can see `rival_draws` numbers between them.

    >>> [round(worth, 3) for worth in estimate(0.52, 1, 2)]
    [0.25, 0.333]
    """
    return (held - _handicap(held, rival_draws)) ** rival_draws, left / (left + rival_draws)


def estimate_steps(choice: KeepOrDraw) -> list[Step]:
    seen = sum(1 + len(list(takewhile(redraw_chance, rival))) for rival in choice.rivals)
    keep, redraw = estimate(choice.held, choice.left, seen)
    pretend = say_count(
        "Pretend that everyone ends with the best of their draws. There is {count} rival number to beat.",
        "Pretend that everyone ends with the best of their draws. That makes {count} rival numbers to beat.",
        seen,
    )
    keeping = say("Keeping must beat them all.")
    base = show_number(choice.held)
    if _handicap(choice.held, seen):
        handicap = number(HANDICAP, 2)
        keeping = say(
            "Keeping must beat them all. Against {few} or fewer, first take off {handicap} to make up for pretending.",
            few=FEW_DRAWS,
            handicap=handicap,
        )
        base = f"({base} − {handicap})"
    drawing = say_count(
        "Drawing again adds {count} new number, and each of the {total} is as likely to be the highest.",
        "Drawing again adds {count} new numbers, and each of the {total} is as likely to be the highest.",
        choice.left,
        total=choice.left + seen,
    )
    return [
        Step(pretend),
        Step(keeping, equation(power(base, seen), percent(keep))),
        Step(drawing, equation(f"{choice.left} ÷ {choice.left + seen}", percent(redraw))),
        Step(say("Take the larger. This is rough, so it can get a close call wrong.")),
    ]


def _handicap(held: float, rival_draws: int) -> float:
    return HANDICAP if rival_draws <= FEW_DRAWS and held > HANDICAP else 0.0
