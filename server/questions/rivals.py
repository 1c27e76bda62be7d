"""What the answer to "Why did they?" shows: a few of the rivals' moves at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.coaching.coach import Grade
from engine.coaching.rivals import RivalMove, explain_moves, in_your_place, moves_to_explain
from engine.core.messages import say, sentences
from engine.core.scale import TIE
from server.questions.asked import Asked

MOVES_SHOWN = 4


class Explained(NamedTuple):
    grade: Grade
    headline: str
    why: str


@dataclass(frozen=True)
class WhyDidThey:
    """`rest` is where the moves that are not shown begin, or 0 if there are none."""

    opening: str
    moves: Sequence[Explained] = ()
    small_print: str = ""
    rest: int = 0


def rivals_explained(asked: Asked, skip: int) -> WhyDidThey:
    played = asked.played
    if asked.sealed:
        return WhyDidThey(say("This round stays secret until your teacher releases it."))
    if played is None:
        opening = say("No rival has moved here, so imagine being a rival with the same position.")
        return WhyDidThey(opening, [_explained(asked, in_your_place(asked.setup, asked.position))], _basis(asked))
    if not played.over and not played.game.nothing_hidden:
        return WhyDidThey(say("That would give their game away. Ask again when the round is over."))
    indexes = moves_to_explain(played, asked.setup.seat, asked.step)
    if not indexes:
        return WhyDidThey(say("No rival had a choice to make around this move."))
    first = skip if skip < len(indexes) else 0
    rest = first + MOVES_SHOWN
    moves = [_explained(asked, move) for move in explain_moves(played, indexes[first:rest])]
    opening = say("Imagine sitting in their chair, and seeing only what they could see.")
    return WhyDidThey(opening, moves, _basis(asked), rest if rest < len(indexes) else 0)


def _basis(asked: Asked) -> str:
    if not asked.setup.game.contested:
        return ""
    return say("Costs are against this table: its computers as they really play, and its people as sound players.")


def _explained(asked: Asked, move: RivalMove) -> Explained:
    game = asked.setup.game
    names = {
        "who": asked.cast[move.seat].name,
        "position": game.name_position(move.position),
        "action": game.name_actions([move.action]),
    }
    if move.grade == Grade.FORCED and len(move.best) == 1:
        choice = say("With {position} {who} had to <b>{action}</b>.", **names)
    elif asked.played:
        choice = say("With {position} {who} chose to <b>{action}</b>.", **names)
    else:
        choice = say("With {position} {who} would <b>{action}</b>.", **names)
    cost = ""
    if move.cost:
        best = game.name_actions(move.best)
        cost = say("Best: <b>{best}</b>. Cost: {cost}.", best=best, cost=game.scale.amount(move.cost))
    return Explained(move.grade, sentences(choice, cost), sentences(_motive(move), move.why))


def _motive(move: RivalMove) -> str:
    if move.chance is None:
        return ""
    if move.chance < 1 - TIE:
        return say(
            "This computer lets chance pick here, and does that {times:.3g} times in 100.", times=100 * move.chance
        )
    return say("This computer follows its own rule, even where that costs it.") if move.cost else ""
