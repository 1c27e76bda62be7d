"""Finding the dice's fair price by playing. A duel has no price, so there it is the face to bank from."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from ...coaching.record import Decision
from ...core.chart import Axis, Chart, Series, SeriesKind, Tone, Unit
from ...core.fields import Field, FieldKind
from ...core.figures import money, number
from ...core.messages import say, sentences
from ...core.setup import Setup
from ...teaching.discovery import Discovery, Question, Reveal, figures, line_played
from ..analysis import DiceAnalysis
from ..rules import BANK
from .rule_words import rule_phrase

NEAR = 0.02  # A guess within this share of the top prize has found the price.


class DiceDiscovery(Discovery):
    lesson_step = "fair"

    def asks_for_worth(self, setup: Setup) -> bool:
        return not setup.game.contested

    def question(self, setup: Setup) -> Question:
        sides = setup.game.rules["sides"]
        if self.asks_for_worth(setup):
            return Question(
                say("What would you pay to play?"),
                say("Name the price of a round at which a perfect player would just break even."),
                Field("guess", say("Your price"), 0, sides, FieldKind.MONEY),
            )
        return Question(
            say("Where is your line?"),
            say("What is the lowest face that is worth banking on the first roll of a duel?"),
            Field("guess", say("Your line"), 1, sides),
        )

    def reveal(self, setup: Setup, guess: float | None, decisions: Sequence[Decision]) -> Reveal:
        reveal = _price if self.asks_for_worth(setup) else _line
        return reveal(setup.analysis_as(DiceAnalysis), guess, decisions)


def worth_as_played(analysis: DiceAnalysis, decisions: Sequence[Decision]) -> float:
    """The worth of choosing as the player did in each position that they met, and perfectly in the others."""
    banked = defaultdict(list)
    for decision in decisions:
        banked[decision.position["roll"], decision.position["face"]].append(decision.action == BANK)
    worth = fmean(analysis.prizes)
    for roll in range(analysis.rolls - 1, 0, -1):
        roll_on = worth - analysis.cost
        worth = fmean(
            fmean(prize if banks else roll_on for banks in banked.get((roll, face), [prize >= roll_on]))
            for face, prize in enumerate(analysis.prizes, 1)
        )
    return worth


def _price(analysis: DiceAnalysis, guess: float | None, decisions: Sequence[Decision]) -> Reveal:
    fair = analysis.start_worth
    played = worth_as_played(analysis, decisions)
    rolls = Axis(say("Rolls allowed"), 0.5, analysis.rolls + 0.5, Unit.WHOLE)
    prices = [(analysis.rolls - used, analysis.plan.worths[used]) for used in range(analysis.rolls)]
    series = (
        Series(say("Fair price"), SeriesKind.BARS, prices[::-1], Tone.SECOND),
        Series(
            say("Your guess"),
            SeriesKind.LINE,
            () if guess is None else ((rolls.low, guess), (rolls.high, guess)),
            Tone.YOU,
        ),
        Series(say("Your play"), SeriesKind.MARKER, [(analysis.rolls, played)] if decisions else ()),
    )
    summary = sentences(
        say("Each price is worked out from the one before it."),
        say("Your play is priced as if it were perfect wherever you have not yet been tested.") if decisions else "",
    )
    worth = Axis(say("Average winnings"), 0, len(analysis.prizes), Unit.CASH)
    chart = Chart(say("What the rolls are worth."), summary, rolls, worth, [one for one in series if one.points])
    remark = "" if guess is None else _remark_on_price((guess - fair) / len(analysis.prizes))
    return Reveal(
        figures("" if guess is None else money(guess, 2), money(played, 2) if decisions else "", money(fair, 2)),
        sentences(remark, say("Perfect play averages {fair} a round.", fair=money(fair, 2)), _rule(analysis)),
        chart,
    )


def _remark_on_price(excess: float) -> str:
    if abs(excess) <= NEAR:
        return say("You found it!")
    return say("At that price you would lose money.") if excess > 0 else say("That would be a bargain.")


def _line(analysis: DiceAnalysis, guess: float | None, decisions: Sequence[Decision]) -> Reveal:
    best = analysis.plan.rule[0].face
    sides = len(analysis.prizes)
    roll_on = analysis.plan.worths[1]
    firsts = [(one.position["face"], one.action == BANK) for one in decisions if one.position["roll"] == 1]
    faces = Axis(say("First face"), 0.5, sides + 0.5, Unit.WHOLE)
    choices = [(face, analysis.prizes[int(face) - 1] if banked else roll_on) for face, banked in firsts]
    series = (
        Series(say("Bank"), SeriesKind.BARS, list(enumerate(analysis.prizes, 1))),
        Series(say("Roll on"), SeriesKind.DASHED, ((faces.low, roll_on), (faces.high, roll_on)), Tone.SECOND),
        Series(
            say("Your guess"), SeriesKind.LINE, () if guess is None else ((guess - 0.5, 0), (guess - 0.5, 1)), Tone.YOU
        ),
        Series(say("Your choices"), SeriesKind.DOTS, choices, Tone.YOU),
    )
    chance = Axis(say("Chance to win"), 0, 1, Unit.PERCENT)
    summary = say("Bank a face whose bar reaches the dashed line.")
    return Reveal(
        figures("" if guess is None else number(guess, 0), _face_played(firsts, sides), number(best, 0)),
        sentences(say("You found it!") if guess == best else "", _rule(analysis)),
        Chart(say("Bank or roll on?"), summary, faces, chance, [one for one in series if one.points]),
    )


def _face_played(firsts: Sequence[tuple[float, bool]], sides: int) -> str:
    if not firsts:
        return ""
    below, high = line_played(firsts, 0, sides)
    if below == sides:
        return say("None")
    low = below + 1
    return number(high, 0) if low == high else say("{low:.0f}–{high:.0f}", low=low, high=high)


def _rule(analysis: DiceAnalysis) -> str:
    faces = [threshold.face for threshold in analysis.plan.rule]
    return say("The best rule is to {rule}.", rule=rule_phrase(faces)) if faces else ""
