"""Relative frequency, the law of large numbers, and luck against skill."""

from dataclasses import replace

from ...booth.game import Booth
from ...core.chart import Grid
from ...core.figures import number
from ...core.messages import say
from ...core.strategies import EQUILIBRIUM
from ...core.sums import power
from ...dice.game import Dice
from ..worksheet import BLANK, Exercise, Numbers, Worksheet, fraction, worked

SIDES = Dice().sides
COUNTS = (10, 50, 200, 1000)
CARELESS = ("cutoff-0.1", "cutoff-0.2", "cutoff-0.3", "cutoff-0.85", "cutoff-0.9")


def worksheet(numbers: Numbers) -> Worksheet:
    exercises = (*_experiment(numbers), _expected_frequency(numbers), _drought(numbers), _luck_or_skill(numbers))
    return Worksheet(say("Every die is fair, and its faces are numbered from 1 up."), exercises)


def _experiment(numbers: Numbers) -> tuple[Exercise, Exercise]:
    face = numbers.pick("face", range(1, SIDES + 1))
    rolls = numbers.roll(COUNTS[-1], SIDES)
    hits = [rolls[:count].count(face) for count in COUNTS]
    shares = [number(hit / count, 3) for hit, count in zip(hits, COUNTS, strict=True)]
    counted = (say("Frequency"), *map(number, hits))
    filled = Grid("", (say("Rolls"), *map(number, COUNTS)), [counted, (say("Relative frequency"), *shares)])
    complete = Exercise(
        say(
            "A computer rolled an ordinary die, and counted how often it showed {face}. Complete the table.", face=face
        ),
        say("Divide each frequency by the number of rolls."),
        table=replace(filled, rows=[counted, (say("Relative frequency"), *[BLANK] * len(COUNTS))]),
        filled=filled,
    )
    trust = Exercise(
        say("Which estimate of the probability would you trust most, and why? Compare it with the theoretical value."),
        say("The last, {estimate}, as it rests on the most rolls.", estimate=shares[-1]),
        (
            worked(
                say("An earlier one may be closer, but only by luck."), fraction(1, SIDES), "≈", number(1 / SIDES, 3)
            ),
        ),
    )
    return complete, trust


def _expected_frequency(numbers: Numbers) -> Exercise:
    rolls = numbers.pick("rolls", (240, 360, 480, 600, 720))
    sides = numbers.pick("sides", (8, 10, 12))
    lowest = sides - numbers.pick("faces", (2, 4, 6))
    faces = sides + 1 - lowest
    expected = number(rolls * faces / sides)
    return Exercise(
        say(
            "A die with {sides} sides is rolled {rolls} times. How often do you expect {lowest} or more?",
            sides=sides,
            rolls=rolls,
            lowest=lowest,
        ),
        expected,
        (
            worked(
                say("Multiply the number of rolls by the probability."),
                rolls,
                "×",
                fraction(faces, sides),
                "=",
                expected,
            ),
        ),
    )


def _drought(numbers: Numbers) -> Exercise:
    rolls = numbers.pick("drought", range(7, 15))
    chance = number((1 - 1 / SIDES) ** rolls, 3)
    misses = power(f"({fraction(SIDES - 1, SIDES)})", rolls)
    return Exercise(
        say(
            "Find the probability of no 6 in {rolls} rolls of an ordinary die. "
            "If that happens, what is the probability of a 6 on the next roll?",
            rolls=rolls,
        ),
        say(
            "{chance}. The next roll is independent, so its probability is still {six}.",
            chance=chance,
            six=fraction(1, SIDES),
        ),
        (worked(say("Multiply the probabilities of independent events."), misses, "≈", chance),),
    )


def _luck_or_skill(numbers: Numbers) -> Exercise:
    wins = number(Booth().worths((numbers.pick("player", CARELESS), EQUILIBRIUM))[0], 2)
    shortfall = 0.5 - float(wins)
    games = number(1 / shortfall**2)
    return Exercise(
        say(
            "A careless player beats an expert with probability {wins}. Over n games, luck seldom moves a relative "
            "frequency by more than 1/√n. For about what n does that equal the difference between {wins} and {half}?",
            wins=wins,
            half=0.5,
        ),
        games,
        (
            worked(
                say("Set 1/√n equal to the difference, and solve for n."), f"1 ÷ {number(shortfall, 2)}²", "≈", games
            ),
        ),
    )
