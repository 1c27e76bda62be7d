"""The step of the booth's lesson that gives a method for any number of players and draws."""

from dataclasses import replace

from ...core.messages import listed, say, sentences
from ...core.scale import WINS
from ...core.strategies import EQUILIBRIUM
from ...teaching.lesson import OUT_OF_100, Insight, Number, Puzzle, Reply, Stage, brief, known_slip, miscount
from ..solved import SolvedBooth
from .lesson_parts import against, keep_and_redraw

MARGIN = 0.02
FEW = 4
"""Against so few draws or fewer, the estimate flatters the number in hand by about `MARGIN`."""
HELD = 0.72


def in_your_head(game: SolvedBooth) -> Puzzle:
    """Pretending that everyone gets the best of their draws makes both worths easy."""
    crowd = replace(game, players=game.players + 1)
    theirs = (crowd.players - 1) * crowd.draws
    yours = crowd.draws - 1
    share = yours / (yours + theirs)
    wins = round(100 * share)
    slips = [
        (100 / crowd.players, say("That would be your share if all had as many draws. You have only one left.")),
        (100 * yours / theirs, say("Nearly. Count your own draw among the numbers, too.")),
    ]
    method = say("How many numbers are there in all, and how many of them are yours?")

    def judge(count: int) -> Reply:
        if count == wins:
            words = say("You hold {yours} of the {numbers} numbers.", yours=yours, numbers=yours + theirs)
            return Reply(words, right=True)
        return Reply(known_slip(count, slips, 0.7) or sentences(miscount(count, wins), method))

    story = say(
        "New rules need a quick estimate. Pretend that everyone ends with the best of their draws. Here {rivals} "
        "rivals have {draws} draws each, which makes {theirs} numbers to beat. You throw back {held:g} for your last "
        "draw. Any of the numbers is as likely as any other to be the highest.",
        rivals=crowd.players - 1,
        draws=crowd.draws,
        theirs=theirs,
        held=HELD,
    )
    keep, redraw = keep_and_redraw(crowd, against(crowd, EQUILIBRIUM), HELD)
    why = say(
        "And had you kept it? It must beat all {theirs} numbers, so raise it to the power {theirs}. With {few} or "
        "fewer to beat, that is a little too kind, so first take off {margin:g}. Now {product} is {rough} in 100. "
        "That beats {wins}, so you should have kept it. The exact figures agree: {keep} against {redraw}.",
        theirs=theirs,
        few=FEW,
        margin=MARGIN,
        product=listed([brief(HELD - MARGIN)] * theirs, " × "),
        rough=WINS.quote((HELD - MARGIN) ** theirs, 0),
        wins=wins,
        keep=keep,
        redraw=redraw,
    )
    moral = say(
        "Keep ≈ your number to the power of their draws. Draw again ≈ your draws left ÷ (your draws left + theirs)."
    )
    question = Number(say("In how many games out of 100 is your new draw the highest?"), OUT_OF_100, str(wins), judge)
    return Puzzle(story, question, Insight(why, moral), Stage(crowd, {"draw": 1, "number": HELD}))
