"""What the answer to "What if?" shows: two choices on the same deals, beside their averages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.coaching.rounds import Round
from engine.coaching.what_if import Line, average, on_same_deal, on_sample_deal
from engine.core.messages import say, say_count, sentences
from engine.core.rules import Action
from engine.core.scale import TIE, Scale
from server.questions.asked import Asked

SAMPLE_DEALS = 4
TURNS_LISTED = 12


class Row(NamedTuple):
    label: str
    chosen: str
    other: str


class Ending(NamedTuple):
    """How the round ends after the other choice, as the stage draws it, and the moves that lead there."""

    view: Any
    payoffs: tuple[float, ...]
    turns: Sequence[str]


@dataclass(frozen=True)
class WhatIf:
    other: Action
    deals: Sequence[Row]
    averages: Row
    moral: str
    small_print: str = ""
    ending: Ending | None = None


def compare_choices(asked: Asked, other: Action) -> WhatIf:
    averages = _averages(asked, other)
    if asked.sealed:
        return WhatIf(other, (), averages, say("This deal stays secret until your teacher releases it."))
    if asked.played is None:
        return _on_samples(asked, other, averages)
    if not asked.played.over:
        return WhatIf(other, (), averages, say("Ask again when the round is over, and I will replay this very deal."))
    return _on_its_deal(asked, asked.played, other, averages)


def _averages(asked: Asked, other: Action) -> Row:
    scale = asked.setup.game.scale
    worths = [average(asked.setup, asked.view, action) for action in (asked.action, other)]
    digits = scale.digits_for(worths)
    label = say("On average") if scale.cash else say("Wins on average")
    return Row(label, *(scale.show(worth, digits) for worth in worths))


def _on_samples(asked: Asked, other: Action, averages: Row) -> WhatIf:
    scale = asked.setup.game.scale
    deals = []
    for number in range(1, SAMPLE_DEALS + 1):
        seed = f"sample {number} {asked.position}"
        lines = (on_sample_deal(asked.setup, asked.position, seed, action) for action in (asked.action, other))
        deals.append(Row(say("Sample deal {number}", number=number), *(_result(line.payoff, scale) for line in lines)))
    moral = say("A few deals can favour either choice. Only the average over all deals says which is better.")
    small_print = say("This position has no deal of its own, so these are samples, with perfect play after the choice.")
    return WhatIf(other, deals, averages, moral, small_print)


def _on_its_deal(asked: Asked, played: Round, other: Action, averages: Row) -> WhatIf:
    game = played.game
    seat = asked.setup.seat
    chosen_line = on_same_deal(played, seat, asked.step, asked.action)
    other_line = on_same_deal(played, seat, asked.step, other)
    deal = Row(say("On this deal"), _result(chosen_line.payoff, game.scale), _result(other_line.payoff, game.scale))
    small_print = [say("Both columns assume perfect play after the choice.")]
    if (really := game.payoffs(played.state)[seat]) != chosen_line.payoff:
        result = _result(really, game.scale)
        small_print.append(say("The real round had other choices later, and its result was: {result}.", result=result))
    if len(played.people) > 1:
        small_print.append(say("The other people do as they did, and the computer plays any new position for them."))
    gain = average(asked.setup, asked.view, other) - average(asked.setup, asked.view, asked.action)
    moral = _moral(other_line.payoff - chosen_line.payoff, gain, game.scale)
    ending = Ending(game.view(other_line.end, seat), game.payoffs(other_line.end), _turns(asked, other_line))
    return WhatIf(other, [deal], averages, moral, sentences(*small_print), ending)


def _moral(gain_here: float, gain_on_average: float, scale: Scale) -> str:
    tie = TIE * scale.span
    if abs(gain_on_average) <= tie:
        return say("On average the two choices are equal, so any difference on one deal is luck.")
    if abs(gain_here) <= tie:
        found = say("On this deal the choice made no difference, but over many deals it does.")
    elif gain_here * gain_on_average > 0:
        found = say("The better choice did better on this deal, but on another it could do worse.")
    else:
        found = say("The worse choice did better on this deal. That was luck.")
    return sentences(found, say("One outcome proves nothing: a choice is made before the deal is known."))


def _result(payoff: float, scale: Scale) -> str:
    if scale.cash:
        return scale.figure(payoff)
    if payoff == 1:
        return say("a win")
    return say("a tie") if payoff else say("a loss")


def _turns(asked: Asked, line: Line) -> list[str]:
    game = asked.setup.game
    cast = asked.cast
    listed: list[str] = [
        say(
            "<b>{who}</b>, with {position}: {action}.",
            who=cast[turn.seat].name,
            position=game.name_position(turn.position),
            action=game.name_actions([turn.action]),
        )
        for turn in line.turns[:TURNS_LISTED]
    ]
    if more := len(line.turns) - len(listed):
        listed.append(say_count("{count} more move follows.", "{count} more moves follow.", more))
    return listed
