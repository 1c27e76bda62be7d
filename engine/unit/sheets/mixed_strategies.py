"""Mixed strategies: the duel's circle of three rules, and a game of two by two."""

from fractions import Fraction

from ...core.chart import Grid
from ...core.figures import number
from ...core.messages import Figure, listed, say, sentences
from ...core.workings import Step
from .. import circle
from ..worksheet import Exercise, Numbers, Worksheet, fraction, worked

RIVAL_MIXES = ((5, 3, 2), (2, 5, 3), (3, 1, 6), (1, 7, 2), (6, 1, 3), (2, 1, 7))
"""In tenths."""
PENALTIES = (
    ((50, 90), (80, 40)),
    ((40, 90), (80, 30)),
    ((60, 90), (80, 30)),
    ((30, 80), (90, 40)),
    ((50, 80), (90, 20)),
)


def worksheet(numbers: Numbers) -> Worksheet:
    penalties = numbers.pick("penalties", PENALTIES)
    exercises = (
        _no_pure_equilibrium(),
        _reply_to(numbers.pick("mix", RIVAL_MIXES)),
        _penalty(penalties),
        _circle(numbers),
    )
    return Worksheet(sentences(circle.DUEL.describe(), circle.named_rules()), exercises)


def _no_pure_equilibrium() -> Exercise:
    margins = circle.margins()
    rows = [
        (name, *(number(gain, signed=True) for gain in row)) for name, row in zip(circle.NAMES, margins, strict=True)
    ]
    title = say("The row’s wins above half, in {duels} duels", duels=circle.DUELS)
    return Exercise(
        say("Show that there is no equilibrium in pure strategies."),
        say("A beats B, B beats C, and C beats A. Whatever the pair, someone gains by switching."),
        table=Grid(title, (say("Rule"), *circle.NAMES), rows),
    )


def _reply_to(tenths: tuple[int, ...]) -> Exercise:
    chances = [tenth / 10 for tenth in tenths]
    gains = {}
    working = []
    for name, row in zip(circle.NAMES, circle.margins(), strict=True):
        terms = [(chance, margin) for chance, margin in zip(chances, row, strict=True) if margin]
        gains[name] = sum(chance * margin for chance, margin in terms)
        written = " + ".join(f"{chance} × ({number(margin)})" for chance, margin in terms)
        working.append(worked(name, written, "=", number(gains[name], 1)))
    prompt = say(
        "Your rival plays A, B and C with probabilities {chances}. "
        "Find the expected payoff of each rule, and your best response.",
        chances=listed(chances),
    )
    return Exercise(prompt, say("The best response is {rule}.", rule=max(gains, key=gains.__getitem__)), working)


def _penalty(goals: tuple[tuple[int, int], tuple[int, int]]) -> Exercise:
    (left_left, left_right), (right_left, right_right) = goals
    left = Fraction(right_left - right_right, right_left - right_right + left_right - left_left)
    value = number(float(left * left_left + (1 - left) * right_left), 1)
    chance = fraction(left.numerator, left.denominator)
    rows = [(say("Kick left"), *map(number, goals[0])), (say("Kick right"), *map(number, goals[1]))]
    equation = Figure(f"{left_left}p + {right_left}(1 − p) = {left_right}p + {right_right}(1 − p)")
    return Exercise(
        say("A penalty is a zero-sum game. Find the kicker’s best mix, and the value of the game."),
        say("Kick left with probability {chance}. That scores {value} in 100.", chance=chance, value=value),
        (Step(say("Kick left with probability p, so that neither dive is better for the keeper."), equation),),
        table=Grid(say("Goals in 100 kicks"), (say("Kicker"), say("Dive left"), say("Dive right")), rows),
        roomy=True,
    )


def _circle(numbers: Numbers) -> Exercise:
    first = numbers.pick("first stake", (1, 2, 3))
    second = numbers.pick("second stake", (4, 5))
    third = numbers.pick("third stake", (6, 7, 8))
    weights = circle.balancing_weights(first, second, third)
    return Exercise(
        say(
            "In another circle, X takes {first} from Y, Y takes {second} from Z, and Z takes {third} from X. "
            "Find the equilibrium probabilities x, y and z.",
            first=first,
            second=second,
            third=third,
        ),
        listed(fraction(weight, sum(weights)) for weight in weights),
        (
            worked(
                say("Each rule must expect 0 against the mix."),
                f"{first}y = {third}z;",
                f"{second}z = {first}x;",
                "x + y + z = 1",
            ),
        ),
    )
