"""What the pages of Ask the room show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.core.chart import Chart
from engine.core.messages import say, sentences
from engine.core.setup import Setup
from engine.core.strategies import EQUILIBRIUM
from engine.teaching import crowd
from server.classroom.activities.ballots import ballot_headings
from server.classroom.activities.runner import Board, Part
from server.play.entry import Entry
from server.storage.activities import Activity
from server.web.cast import Sitter, cast_of
from server.web.commentary import Commentary


@dataclass(frozen=True)
class Question:
    setup: Setup
    view: Any
    cast: Sequence[Sitter]
    prompt: str
    setting: str


@dataclass(frozen=True)
class AskPart(Part):
    """`vote` names what the student has voted for, and is empty until they do."""

    question: Question
    vote: str
    entry: Entry


@dataclass(frozen=True)
class AskRecap:
    """Once the answer is out, a voter has a `verdict` and anyone else has `advice`."""

    vote: str
    verdict: Commentary | None = None
    advice: Commentary | None = None
    cast_after_answer: bool = False


@dataclass(frozen=True)
class VoteRow:
    """`tallies` has, for each ballot, this choice's votes and the votes that would fill its bar."""

    choice: str
    tallies: Sequence[tuple[int, int]]
    worth: str
    grade: str


@dataclass(frozen=True)
class VoteTable:
    title: str
    headings: Sequence[str]
    rows: Sequence[VoteRow]


@dataclass(frozen=True)
class AskBoard(Board):
    """There are no `votes` while voting goes on, and no `advice` or `chart` until the answer is out."""

    question: Question
    votes: VoteTable | None = None
    advice: Commentary | None = None
    chart: Chart | None = None


def question_of(activity: Activity) -> Question:
    setup = activity.setup
    game = setup.game
    position = game.name_position(activity.options)
    if activity.ballot:
        prompt = say("You have <b>{position}</b>. What do you do, now that you have talked it over?", position=position)
    else:
        prompt = say("You have <b>{position}</b>. What do you do?", position=position)
    setting = game.describe()
    if setup.opponents != EQUILIBRIUM:
        setting = sentences(setting, say("You face {name}.", name=setup.character.name), setup.character.thinks)
    return Question(setup, game.view_at(activity.options, setup.seat), cast_of(setup), prompt, setting)


def vote_table_of(activity: Activity, ballots: Sequence[Counter[str]]) -> VoteTable:
    game = activity.setup.game
    options = crowd.vote_table(activity.setup, activity.options, ballots, activity.answer_is_out)
    digits = game.scale.digits_for([option.worth for option in options if option.worth is not None])
    rows = [
        VoteRow(
            say("{choice!c}", choice=game.name_actions([option.action])) if option.action else say("Other"),
            [(votes, ballot.total() or 1) for votes, ballot in zip(option.votes, ballots, strict=True)],
            "" if option.worth is None else game.scale.show(option.worth, digits),
            option.grade,
        )
        for option in options
    ]
    headings = ballot_headings(len(ballots))
    if activity.answer_is_out:
        return VoteTable(say("The votes"), [*headings, say("Worth") if game.scale.cash else say("Wins")], rows)
    return VoteTable(say("With {position}", position=game.name_position(activity.options)), headings, rows)
