"""The second half of the booth's lesson: from a best reply to the equilibrium."""

from dataclasses import replace

from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import Choice, Insight, Number, Puzzle, Reply, Sketch, Stage, lab_scene, side_by_side
from ..opponents import AVERAGE_CHASER
from ..rules import KEEP
from ..solved import SolvedBooth
from .lab import BoothLab
from .lesson_parts import DECENT, MEAN, MIDDLING, NEAR_ENOUGH, NUMBER, against, keep_and_redraw, reply_to


def playing_to_win(game: SolvedBooth) -> Puzzle:
    name, analysis = game.character(AVERAGE_CHASER).name, against(game, AVERAGE_CHASER)
    keep, redraw = keep_and_redraw(game, analysis, MIDDLING)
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


def tipping_point(game: SolvedBooth) -> Puzzle:
    name, analysis = game.character(AVERAGE_CHASER).name, against(game, AVERAGE_CHASER)
    best = analysis.plan.cutoffs[0]

    def judge(number: float) -> Reply:
        keep, redraw = keep_and_redraw(game, analysis, number)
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


def golden_cutoff(game: SolvedBooth) -> Puzzle:
    name, balance, first = game.character(AVERAGE_CHASER).name, game.cutoffs(EQUILIBRIUM)[0], reply_to(MEAN)

    def judge(cutoff: float) -> Reply:
        if abs(cutoff - balance) < NEAR_ENOUGH:
            return Reply(f"The best reply to {balance:.3f} is {balance:.3f}.", True)
        reply = reply_to(cutoff)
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
            lab_scene(BoothLab(game), "replies", MEAN).charts,
            algebra=Sketch("golden", {"balance": balance}),
        ),
        sketch=Sketch("number_line", {"mark": first, "label": f"the best reply to {MEAN:g}"}),
    )


def new_rules(game: SolvedBooth) -> Puzzle:
    crowd, balance = replace(game, players=game.players + 1), game.cutoffs(EQUILIBRIUM)[0]
    keep, redraw = keep_and_redraw(crowd, against(crowd, EQUILIBRIUM), DECENT)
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
            BoothLab(crowd).solution_charts()[1:],
        ),
        Stage(crowd, {"draw": 1, "number": DECENT}),
    )
