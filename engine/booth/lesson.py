"""The booth's lesson: from a guess, by way of the best average, to the golden ratio."""

from dataclasses import replace
from typing import TYPE_CHECKING

from engine.booth import solver
from engine.booth.analysis import KEEP, REDRAW, BoothAnalysis
from engine.booth.lab import NUMBER_ITSELF, WINS
from engine.booth.opponents import AVERAGE_CHASER
from engine.booth.solver import KeepCurve
from engine.chart import Axis, Chart, Series
from engine.fields import Field
from engine.lesson import (
    OUT_OF_100,
    Choice,
    Insight,
    Number,
    Puzzle,
    Reply,
    Sketch,
    Stage,
    Step,
    known_slip,
    lab_scene,
    side_by_side,
)
from engine.protocol import EQUILIBRIUM

if TYPE_CHECKING:
    from engine.booth.game import Booth

NUMBER = Field("answer", "Your answer", 0, 1, "chance")
MEAN = NUMBER_ITSELF.area_above(0)
"""What a fresh draw averages, which is also the cutoff with the best average."""
MIDDLING, DECENT = 0.55, 0.65
NEAR_ENOUGH = 0.006  # An answer to two decimals counts.


def _guess(game: "Booth") -> Puzzle:
    def judge(cutoff: float) -> Reply:
        wins = solver.follow(_analysis(game, EQUILIBRIUM).curve, (cutoff,)).worths[0]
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


def _fresh(game: "Booth") -> Puzzle:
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


def _average(game: "Booth") -> Puzzle:
    best = _average_with(MEAN)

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
            lab_scene(game.lab(), "average", MEAN).charts[:1],
            algebra=Sketch("average", {"cutoff": MEAN, "best": best}),
        ),
        sketch=Sketch("number_line", {"mark": MEAN, "label": "a fresh draw, on average"}),
    )


def _rival(game: "Booth") -> Puzzle:
    name, curve = game.character(AVERAGE_CHASER).name, _analysis(game, AVERAGE_CHASER).curve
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
    summary = f"Redrawing moves games from the low half to the high half, for an average of {_average_with(MEAN):g}."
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


def _winning(game: "Booth") -> Puzzle:
    name, analysis = game.character(AVERAGE_CHASER).name, _analysis(game, AVERAGE_CHASER)
    keep, redraw = _keep_and_redraw(game, analysis, MIDDLING)
    chances = {"Keep": analysis.curve(MIDDLING), "Draw again": analysis.plan.worths[1]}
    options = {
        "Keep it: it is above average": Reply(
            f"True, but it has to beat {name}, not the average, and it does so in only {keep} games out of 100. "
            "A narrow loss is still a loss."
        ),
        f"Draw again: {MIDDLING:g} usually loses": Reply(
            f"Keeping wins {keep} in 100, and drawing again {redraw}.", True
        ),
        "Either: it is all luck": Reply(
            f"One game is luck, but over 100 games the two choices win different amounts. Keeping wins {keep}. "
            f"Think where {name}'s numbers bunch up."
        ),
    }
    return Puzzle(
        f"You draw {MIDDLING:g}. {name} throws back anything under {MEAN:g}, and so usually ends in the top half. "
        "Only the higher number wins, by however little.",
        Choice("What gives you the better chance to win?", options),
        Insight(
            f"Drawing again lowers your average, and still wins more! Falling from {MIDDLING:g} costs little, as it "
            f"was probably losing anyway. Rising carries you through the crowded top half, where {name} usually is.",
            "The best average is not the best chance to win.",
            [side_by_side(f"Holding {MIDDLING:g}", "The gamble wins more often.", "Your choice", chances)],
            algebra=Sketch("winning", {"cutoff": MEAN, "held": MIDDLING, "analysis": analysis}),
        ),
        Stage(game, {"draw": 1, "number": MIDDLING}, AVERAGE_CHASER),
    )


def _indifference(game: "Booth") -> Puzzle:
    name, analysis = game.character(AVERAGE_CHASER).name, _analysis(game, AVERAGE_CHASER)
    best = analysis.plan.cutoffs[0]

    def judge(number: float) -> Reply:
        keep, redraw = _keep_and_redraw(game, analysis, number)
        if abs(number - best) < 2 * NEAR_ENOUGH:
            return Reply(f"The exact point is {best:.3f}, where either choice wins {redraw} games in 100.", True)
        lean = "Drawing again is ahead, so try higher." if number < best else "Keeping is ahead, so try lower."
        return Reply(f"Out of 100, keeping {number:g} wins {keep} and drawing again wins {redraw}. {lean}")

    return Puzzle(
        f"Against {name}, {MIDDLING:g} is too low to keep, and a number near 1 is too good to lose. Somewhere between "
        "is a number at which you would not care. Try one, and I will tell you which way it leans.",
        Number("At what number do keeping and drawing again win equally often?", NUMBER, f"{best:.3f}", judge),
        Insight(
            "Drawing again is worth the same whatever you throw away, while keeping gets better as your number rises. "
            "So the lines cross once. That point of indifference splits the numbers to keep from the rest.",
            "Your best cutoff is the number at which you don't care.",
            analysis.pictures(game.view_at({"draw": 1, "number": MIDDLING}, 0), KEEP),
            algebra=Sketch("indifference", {"cutoff": MEAN, "analysis": analysis}),
        ),
        sketch=Sketch("number_line", {"mark": MIDDLING, "label": "too low to keep"}),
    )


def _golden(game: "Booth") -> Puzzle:
    name, balance, first = game.character(AVERAGE_CHASER).name, game.cutoffs(EQUILIBRIUM)[0], _reply_to(MEAN)

    def judge(cutoff: float) -> Reply:
        if abs(cutoff - balance) < NEAR_ENOUGH:
            return Reply(f"The best reply to {balance:.3f} is {balance:.3f}.", True)
        reply = _reply_to(cutoff)
        habit = "settles too soon" if cutoff < balance else "throws back too much"
        return Reply(
            f"A rival who uses {cutoff:g} {habit}, and your best reply is {reply:.3f}. What if the rival copied that?"
        )

    return Puzzle(
        f"Your best reply to {MEAN:g} was {first:.3f}. But {name} is no fool, and copies you. Now you need a new best "
        "reply, which gets copied too… Give me the rival's cutoff, and I will give you the best reply to it.",
        Number("Which cutoff is the best reply to itself?", NUMBER, f"{balance:.3f}", judge),
        Insight(
            "Here the outguessing stops: neither player gains by changing. That is an equilibrium. And this one is "
            "the golden ratio, of pentagons and sunflowers! No cutoff beats it. How close was your first guess?",
            f"Keep {balance:.3f} or more. Throw back the rest.",
            lab_scene(game.lab(), "replies", MEAN).charts,
            algebra=Sketch("golden", {"balance": balance}),
        ),
        sketch=Sketch("number_line", {"mark": first, "label": f"the best reply to {MEAN:g}"}),
    )


def _transfer(game: "Booth") -> Puzzle:
    crowd, balance = replace(game, players=game.players + 1), game.cutoffs(EQUILIBRIUM)[0]
    keep, redraw = _keep_and_redraw(crowd, _analysis(crowd, EQUILIBRIUM), DECENT)
    options = {
        f"Keep it: it is above {balance:.3f}": Reply(
            f"{balance:.3f} was the break-even against one rival. Now {DECENT:g} has to beat both, and does so in just "
            f"{keep} games out of 100. Which way does that move the break-even?"
        ),
        "Keep it: a crowd makes gambling riskier": Reply(
            f"A gamble risks only what you hold, and in this crowd {DECENT:g} wins just {keep} games in 100. "
            "The less you have to lose…"
        ),
        "Draw again: it takes more to win now": Reply(f"Keeping wins {keep} in 100, and drawing again {redraw}.", True),
    }
    return Puzzle(
        f"Now there are {crowd.players} players, and only the highest number wins. Both rivals play perfectly. "
        f"Your first draw is {DECENT:g}.",
        Choice("What do you do, and why?", options),
        Insight(
            f"The better of two rivals is usually high, so the cutoff climbs to {crowd.cutoffs(EQUILIBRIUM)[0]:.3f}. "
            "The number changed, but the method did not.",
            "Ask how often your number wins, and how often a fresh draw would.",
            crowd.lab().solution_charts()[1:],
        ),
        Stage(crowd, {"draw": 1, "number": DECENT}),
    )


def _analysis(game: "Booth", rival: str) -> BoothAnalysis:
    return game.build_analysis((rival,) * game.players, 0)


def _keep_and_redraw(game: "Booth", analysis: BoothAnalysis, number: float) -> tuple[str, str]:
    values = analysis.values(game.view_at({"draw": 1, "number": number}, 0))
    digits = WINS.digits_apart(values[KEEP], values[REDRAW])
    return WINS.quote(values[KEEP], digits), WINS.quote(values[REDRAW], digits)


def _average_with(cutoff: float) -> float:
    return solver.follow(NUMBER_ITSELF, (cutoff,)).worths[0]


def _reply_to(cutoff: float) -> float:
    return solver.best_reply(KeepCurve([(cutoff,)]), 2).cutoffs[0]


LESSON = (
    Step("guess", "Make a guess", _guess),
    Step("fresh", "What is a fresh draw worth?", _fresh),
    Step("average", "The best average", _average),
    Step("rival", "Behind the curtain", _rival),
    Step("winning", "Playing to win", _winning),
    Step("indifference", "The tipping point", _indifference),
    Step("golden", "Where outguessing ends", _golden),
    Step("transfer", "New rules", _transfer),
)
