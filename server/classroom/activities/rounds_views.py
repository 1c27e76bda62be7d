"""What the pages of the two activities that play whole rounds show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from flask import request

from engine.coaching.accuracy import Score
from engine.core.chart import Chart
from engine.core.messages import say, say_count
from engine.core.scale import Scale
from engine.core.setup import Setup
from engine.teaching.crowd import CommonMistake
from server.classroom.activities.choices import ClassChoices
from server.classroom.activities.clock import Timer
from server.classroom.activities.runner import Board, Part
from server.classroom.results import Leaderboard
from server.play.screen import Screen
from server.storage.rounds import StoredRound
from server.web.commentary import Commentary
from server.web.pages import from_htmx


@dataclass(frozen=True)
class RoundsPart(Part):
    """`stand_ins` counts the moves that the computer made for the student in this round. The texts may be empty.

    A late joiner who `awaits_seat` has no table to look at until the round in play is over.
    """

    screen: Screen
    progress: str
    farewell: str = ""
    catch_up: str = ""
    timer: Timer | None = None
    stand_ins: int = 0
    awaits_seat: bool = False


class PastMove(NamedTuple):
    commentary: Commentary
    token: str
    step: int


@dataclass(frozen=True)
class RoundsRecap:
    """`skill` and `luck` are empty if the student finished no round. `others` are the moves apart from `costliest`."""

    accuracy: str
    missed_rounds: int
    skill: str
    luck: str
    lost_something: bool
    costliest: PastMove | None
    others: Sequence[PastMove]
    replay_tokens: Sequence[str]
    seat_number: int
    first_round: int

    @property
    def others_wait(self) -> bool:
        return from_htmx() and "moves" not in request.args


@dataclass(frozen=True)
class MistakeLine:
    """`question` is the form that puts it to the class. It is empty for an audience that cannot do that."""

    choice: str
    toll: str
    question: Mapping[str, object]


@dataclass(frozen=True)
class RoundsBoard(Board):
    """With no `score`, there are no results to show: they are `held` back, or nobody has decided anything yet.

    While the answer is kept from the class, it has their `choices` and nothing else.
    """

    setup: Setup
    held: bool = False
    choices: ClassChoices | None = None
    score: Score | None = None
    caveat: str = ""
    charts: Sequence[Chart] = ()
    mistakes: Sequence[MistakeLine] = ()
    leaderboard: Leaderboard | None = None


def count_of_rounds(rounds: int) -> str:
    return say_count("{count} round.", "{count} rounds.", rounds)


def rounds_part(screen: Screen, rounds: int) -> RoundsPart:
    progress = say("Round {number} of {total}.", number=screen.number, total=rounds)
    farewell = say("<b>That was your last round.</b> The class's results will appear here.")
    return RoundsPart(
        screen,
        progress if screen.number else count_of_rounds(rounds),
        farewell if screen.finished else "",
        refused=bool(screen.entry.error),
        notice=screen.note,
    )


def recap_of(stored: Sequence[StoredRound], seat: int, score: Score, came: bool, released: bool) -> RoundsRecap:
    """A student who never `came` to their table has no skill or luck. Replays wait until they are `released`."""
    setup = stored[0].round.setup_for(seat)
    scale = setup.game.scale
    tally = stored[-1].tally
    ledger = tally.ledgers.get(seat) if came else None
    skill, luck = (_with_unit(figure, scale) for figure in ledger.skill_and_luck(scale)) if ledger else ("", "")
    moves = [
        PastMove(Commentary(setup, verdict), one.token, step)
        for one in stored
        for step, verdict in one.round.graded(seat).items()
    ]
    moves.sort(key=lambda move: -move.commentary.verdict.cost)
    costliest = moves.pop(0) if moves and moves[0].commentary.verdict.cost else None
    return RoundsRecap(
        accuracy=score.text,
        missed_rounds=tally.missed.get(seat, 0),
        skill=skill,
        luck=luck,
        lost_something=bool(ledger and ledger.cost),
        costliest=costliest,
        others=moves,
        replay_tokens=[one.token for one in stored if one.round.over and released],
        seat_number=seat + 1,
        first_round=stored[0].number,
    )


def mistake_line(setup: Setup, mistake: CommonMistake, question: Mapping[str, object]) -> MistakeLine:
    game = setup.game
    names = {"position": game.name_position(mistake.position), "action": game.name_actions([mistake.action])}
    match mistake.alike, mistake.varied:
        case True, _:
            choice = say("<b>Near {position}</b>, choosing to {action}", **names)
        case False, True:
            choice = say("<b>{position!c}</b>, choosing to {action} or the like", **names)
        case _:
            choice = say("<b>{position!c}</b>, choosing to {action}", **names)
    cost = game.scale.total(-mistake.cost)
    if game.scale.cash:
        toll = say_count("{count} time, for {cost}", "{count} times, for {cost}", mistake.count, cost=cost)
    else:
        toll = say_count("{count} time, for {cost} wins", "{count} times, for {cost} wins", mistake.count, cost=cost)
    return MistakeLine(choice, toll, question)


def _with_unit(figure: str, scale: Scale) -> str:
    return figure if scale.cash else say("{figure} <small>wins</small>", figure=figure)
