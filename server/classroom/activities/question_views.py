"""What the pages of a teacher's own question show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.core.chart import Chart
from engine.core.messages import say_count
from engine.teaching.own_question import OwnQuestion, QuestionKind
from engine.teaching.spread import spread_chart
from engine.teaching.typed_numbers import is_percentage
from server.classroom.activities.ballots import ballot_headings
from server.classroom.activities.runner import Board, Part
from server.classroom.audience import Audience
from server.storage.activities import Activity
from server.storage.replies import Reply

REASONS_PROJECTED = 4


@dataclass(frozen=True)
class QuestionPart(Part):
    """`sent` is the student's stored answer, and `typed` is what the form holds."""

    question: OwnQuestion
    sent: str
    typed: str
    complaint: str
    asked_again: bool


@dataclass(frozen=True)
class QuestionRecap:
    """`right` is None until the answer is out, and for a question that has none."""

    reply: str
    right: bool | None


@dataclass(frozen=True)
class ChoiceRow:
    """`tallies` has, for each ballot, this choice's votes and the votes that would fill its bar."""

    letter: str
    choice: str
    tallies: Sequence[tuple[int, int]]
    right: bool


@dataclass(frozen=True)
class QuestionBoard(Board):
    """The `question` is without its answer until it is `answered`. There are no results until it has `closed`.

    `reasons` are those that the class may read, and only the teacher has any `to_screen`.
    """

    question: OwnQuestion
    activity_id: str
    closed: bool
    answered: bool
    headings: Sequence[str] = ()
    rows: Sequence[ChoiceRow] = ()
    chart: Chart | None = None
    how_many_right: str = ""
    reasons: Sequence[str] = ()
    to_screen: Sequence[Reply] = ()


def tally_board(
    question: OwnQuestion, activity: Activity, ballots: Sequence[Counter[str]], audience: Audience
) -> QuestionBoard:
    board = _bare_board(question, activity, audience)
    if not board.closed:
        return board
    answer = board.question.answer
    if answer and (votes := ballots[-1].total()):
        right = sum(count for reply, count in ballots[-1].items() if question.is_right(reply))
        words = say_count("{count} of {total} was right.", "{count} of {total} were right.", right, total=votes)
        board = replace(board, how_many_right=words)
    if question.kind == QuestionKind.CHOICE:
        rows = [
            ChoiceRow(letter, choice, [(ballot[letter], ballot.total() or 1) for ballot in ballots], letter == answer)
            for letter, choice in question.lettered.items()
        ]
        return replace(board, headings=ballot_headings(len(ballots)), rows=rows)
    values = {reply: float(question.value_of(reply)) for ballot in ballots for reply in ballot}
    numbers = [[values[reply] for reply in ballot.elements()] for ballot in ballots]
    in_percent = question.in_percent or 2 * sum(map(is_percentage, values)) > len(values)
    return replace(board, chart=spread_chart(numbers, float(question.value_of(answer)) if answer else None, in_percent))


def reasons_board(
    question: OwnQuestion, activity: Activity, replies: Sequence[Reply], audience: Audience
) -> QuestionBoard:
    """The projector has room for the few that were approved last."""
    board = _bare_board(question, activity, audience)
    if board.for_teacher:
        return replace(board, to_screen=replies)
    if not board.closed:
        return board
    approved = sorted((reply for reply in replies if reply.approved_at), key=lambda reply: reply.approved_at)
    shown = approved[-REASONS_PROJECTED:] if board.for_projector else approved
    return replace(board, reasons=[reply.text for reply in shown])


def _bare_board(question: OwnQuestion, activity: Activity, audience: Audience) -> QuestionBoard:
    if not activity.answer_is_out:
        question = replace(question, answer="", tolerance="", explanation="")
    return QuestionBoard(question, activity.id, not activity.in_play, activity.answer_is_out, audience=audience)
