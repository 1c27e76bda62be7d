"""The booth's lesson: from a guess, by way of the best average, to the golden ratio."""

from ...core.chart import Axis, Chart, Series
from ...core.scale import WINS
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import OUT_OF_100, Insight, Number, Puzzle, Reply, Sketch, Stage, Step, known_slip, lab_scene
from .. import solver
from ..opponents import AVERAGE_CHASER
from ..solved import SolvedBooth
from .lab import BoothLab
from .lesson_parts import MEAN, NEAR_ENOUGH, NUMBER, against, average_with
from .lesson_theory import golden_cutoff, new_rules, playing_to_win, tipping_point


def _guess(game: SolvedBooth) -> Puzzle:
    def judge(cutoff: float) -> Reply:
        wins = solver.follow(against(game, EQUILIBRIUM).curve, (cutoff,)).worths[0]
        words = (
            f"With a cutoff of {cutoff:g} you throw back {WINS.quote(cutoff, 0)} first numbers in 100. "
            f"Against {game.character(EQUILIBRIUM).name}, who plays perfectly, you win {WINS.quote(wins)} games in 100."
        )
        return Reply(words, True)

    return Puzzle(
        "You draw a random number from 0 to 1. Keep it, or swap it for a second draw, which you must keep. Your rival "
        "does the same, unseen, and the higher number wins. Your cutoff is the lowest first draw that you would keep.",
        Number("Go with your gut. What is your cutoff?", NUMBER, f"{MEAN:g}", judge, opinion=True),
        Insight(
            "Try another if you like. Sensible cutoffs win so nearly alike that playing would take ages to sort them.",
            "We can reason it out in a few minutes instead. Remember your guess!",
        ),
        Stage(game),
    )


def _fresh(game: SolvedBooth) -> Puzzle:
    def judge(number: float) -> Reply:
        if abs(number - MEAN) < NEAR_ENOUGH:
            return Reply("The average sits right in the middle.", True)
        side, most = ("above", 1 - number) if number < MEAN else ("below", number)
        return Reply(
            f"{WINS.quote(most, 0).capitalize()} draws in 100 land {side} {number:g}, and they pull the average "
            "their way. Where would the high and the low draws balance?"
        )

    return Puzzle(
        "To choose well, you need to know what you get for a number that you throw back. One draw could give you "
        "anything, as every number from 0 to 1 is equally likely. But imagine drawing all day.",
        Number("What would all those numbers average?", NUMBER, f"{MEAN:g}", judge),
        Insight(
            "For every high draw there is an equally likely low one to balance it. The long-run average of a gamble "
            "is called its expected value, and it lets you compare a gamble with a sure thing.",
            f"A fresh draw is worth {MEAN:g} on average.",
            algebra=Sketch("mean", {"mean": MEAN}),
        ),
        sketch=Sketch("number_line"),
    )


def _average(game: SolvedBooth) -> Puzzle:
    best = average_with(MEAN)

    def judge(cutoff: float) -> Reply:
        if abs(cutoff - MEAN) < NEAR_ENOUGH:
            return Reply(f"Keep whatever beats a fresh draw. That lifts your average to {best:g}.", True)
        between = f"{(cutoff + MEAN) / 2:.3f}"
        fault = (
            f"you would keep {between}, though a fresh draw averages more"
            if cutoff < MEAN
            else f"you would swap {between} for a fresh draw, which averages less"
        )
        slip = known_slip(cutoff, [(best, "That is what both draws are worth together, but only one is left. ")], 1e-3)
        return Reply(f"{slip or ''}With a cutoff of {cutoff:g} {fault}. Which numbers are worth swapping?")

    return Puzzle(
        "Forget the rival for a moment, and suppose that you are simply paid your final number. "
        f"You may keep your first draw, or swap it for a fresh one, which averages {MEAN:g}.",
        Number("Which cutoff gives you the highest average?", NUMBER, f"{MEAN:g}", judge),
        Insight(
            f"Swapping anything under {MEAN:g} gains on average, and swapping anything over it loses. "
            "Many people stop here. But the booth does not pay you your number…",
            "Keep what you have if it beats what you would get instead.",
            lab_scene(BoothLab(game), "average", MEAN).charts[:1],
            algebra=Sketch("average", {"cutoff": MEAN, "best": best}),
        ),
        sketch=Sketch("number_line", {"mark": MEAN, "label": "a fresh draw, on average"}),
    )


def _rival(game: SolvedBooth) -> Puzzle:
    name, curve = game.character(AVERAGE_CHASER).name, against(game, AVERAGE_CHASER).curve
    low, redraws = round(100 * curve(MEAN)), round(100 * MEAN)
    slips = [
        (redraws, f"That is how many first numbers are low. But {name} throws all those back, and some come up high."),
        (100 - low, f"That is how often {name} ends above {MEAN:g}. How often below?"),
        (0, f"{name} never keeps a low first number, true. But a second draw must be kept, however low."),
    ]

    def judge(count: int) -> Reply:
        if count == low:
            return Reply(f"Only {low}. It takes two low draws in a row.", True)
        steps = f"In {redraws} games the first number is low and {name} draws again. How many of those come up low too?"
        return Reply(known_slip(count, slips, 0) or f"{count} is too {'many' if count > low else 'few'}. {steps}")

    tenths = [((tenth + 0.5) / 10, curve((tenth + 1) / 10) - curve(tenth / 10)) for tenth in range(10)]
    axes = Axis("Final number", 0, 1), Axis("Share of games", 0, 0.2, "percent")
    summary = f"Redrawing moves games from the low half to the high half, for an average of {average_with(MEAN):g}."
    return Puzzle(
        f"Now the rival is back. {name} has read the last page, and throws back every first number under {MEAN:g}.",
        Number(f"In how many games out of 100 does {name} end below {MEAN:g}?", OUT_OF_100, str(low), judge),
        Insight(
            f"{redraws} first numbers are low, and {low} of their replacements are low again. "
            f"So if you hold {MEAN:g}, an average number, you lose {100 - low} games in 100!",
            "Your rival's final number is not a fresh draw. It is better.",
            [Chart(f"Where {name} ends up", summary, *axes, [Series("", "bars", tenths, "second")])],
        ),
        Stage(game, opponents=AVERAGE_CHASER),
    )


LESSON = (
    Step("guess", "Make a guess", _guess),
    Step("fresh", "What is a fresh draw worth?", _fresh),
    Step("average", "The best average", _average),
    Step("rival", "Behind the curtain", _rival),
    Step("winning", "Playing to win", playing_to_win),
    Step("indifference", "The tipping point", tipping_point),
    Step("golden", "Where outguessing ends", golden_cutoff),
    Step("transfer", "New rules", new_rules),
)
