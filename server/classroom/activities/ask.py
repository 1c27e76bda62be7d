"""Ask the room: everyone decides one position. Each vote is stored as a graded decision."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from sqlalchemy import Connection

from engine.coaching import coach
from engine.core.fields import Field, InputError
from engine.core.messages import listed, say, say_count
from engine.core.setup import Setup
from engine.core.solver import AnySolver
from engine.teaching.plans import ActivityType
from engine.teaching.protocol import Teaching
from server.classroom.activities.ask_views import AskBoard, AskPart, AskRecap, question_of, vote_table_of
from server.classroom.activities.runner import Cells, Command, Form, Participant, Runner, Status
from server.classroom.audience import Audience
from server.play.entry import Entry
from server.storage import totals
from server.storage.activities import Activity, Phase
from server.storage.classrooms import Classroom
from server.storage.decisions import Origin, record_decision
from server.web.commentary import Commentary

MOST_BALLOTS = 3
VOTE_COLUMNS = tuple(f"vote_{ballot + 1}" for ballot in range(MOST_BALLOTS))


class AskTheRoom(Runner):
    activity_type = ActivityType.ASK
    template = "ask"
    title = say("Ask the room")
    blurb = say("One position on every screen. See the votes, argue, vote again, then reveal.")
    not_begun = Status(say("not voted"))
    show_label = say("Show the votes")
    reveal_label = say("Reveal the answer")

    def option_fields(self, game: AnySolver) -> Mapping[Field, Any]:
        position = Setup(game).game_as(Teaching).talking_point()
        return {field: position.get(field.name, field.low) for field in game.position_fields()}

    def read_options(self, setup: Setup, typed: Form) -> dict[str, Any]:
        game = setup.game
        position = super().read_options(setup, typed)
        if len(game.actions(game.view_at(position, setup.seat))) < 2:
            name = game.name_position(position)
            message = say("With {position} there is nothing to decide. Choose another position.", position=name)
            raise InputError(next(iter(position)), message)
        return position

    def commands(self, activity: Activity) -> list[Command]:
        usual = super().commands(activity)
        again = [Command.VOTE_AGAIN] if activity.ballot + 1 < MOST_BALLOTS else []
        match activity.phase:
            case Phase.OPEN:
                return [Command.SHOW_VOTES, *usual]
            case Phase.VOTES:
                return [Command.REVEAL, *again, Command.END]
            case Phase.REVEALED:
                return [Command.END, *again]
            case Phase.ENDED if activity.answered:
                return usual
        return [*usual, Command.SHOW_VOTES]

    def ballot_after(self, connection: Connection, activity: Activity, command: Command) -> int:
        """Reopening goes back to the last ballot in which anyone voted, as that is the last that the results show."""
        if command == Command.REOPEN:
            return max(map(max, totals.votes_by_player(connection, activity.id).values()), default=0)
        return activity.ballot + (command == Command.VOTE_AGAIN)

    def take_part(self, participant: Participant, form: Form | None) -> AskPart:
        activity = participant.activity
        question = question_of(activity)
        game = question.setup.game
        if earlier := _own_votes(participant).get(activity.ballot):
            return AskPart(question, game.name_actions([earlier.action]), Entry())
        if form is None:
            return AskPart(question, "", Entry())
        entry = Entry.read(form, partial(game.read_action, question.view))
        if entry.error or "draft" in form:
            return AskPart(question, "", entry, refused=bool(entry.error))
        # A vote cast after the answer was shown tests nothing, so it counts as hinted.
        verdict = coach.judge(question.setup, question.view, entry.text, hinted=activity.answered)
        origin = Origin(participant.student.id, activity.id, self.activity_type, step=activity.ballot)
        record_decision(participant.connection, origin, question.setup, verdict)
        return AskPart(question, game.name_actions([entry.text]), Entry())

    def recap(self, participant: Participant) -> AskRecap | None:
        activity = participant.activity
        setup = activity.setup
        view = setup.game.view_at(activity.options, setup.seat)
        votes = _own_votes(participant)
        if not votes:
            return AskRecap("", advice=Commentary.advice(setup, view)) if activity.answer_is_out else None
        last = votes[max(votes)]
        verdict = Commentary(setup, coach.judge(setup, view, last.action)) if activity.answer_is_out else None
        return AskRecap(setup.game.name_actions([last.action]), verdict, cast_after_answer=last.after_answer)

    def subject(self, activity: Activity) -> str:
        return say("You have {position}. What do you do?", position=activity.setup.game.name_position(activity.options))

    def turnout_words(self, connection: Connection, activity: Activity, done: int, total: int) -> str:
        held = len(_ballots(connection, activity))
        if held == 1:
            return say_count("<b>{count}</b> of {total} voted", "<b>{count}</b> of {total} voted", done, total=total)
        return say_count(
            "<b>{count}</b> of {total} voted in vote {number}",
            "<b>{count}</b> of {total} voted in vote {number}",
            done,
            total=total,
            number=held,
        )

    def exported(self, connection: Connection, activity: Activity) -> Mapping[str, Cells]:
        return {
            student: {VOTE_COLUMNS[ballot]: action for ballot, action in votes.items()}
            for student, votes in totals.votes_by_player(connection, activity.id).items()
        }

    def statuses(self, connection: Connection, activity: Activity) -> Mapping[str, Status]:
        last = len(_ballots(connection, activity)) - 1
        voters = totals.votes_by_player(connection, activity.id)
        return {student: _status(votes, last) for student, votes in voters.items()}

    def board(self, connection: Connection, classroom: Classroom, activity: Activity, audience: Audience) -> AskBoard:
        question = question_of(activity)
        if activity.in_play:
            return AskBoard(question, audience=audience)
        votes = vote_table_of(activity, _ballots(connection, activity))
        if not activity.answer_is_out:
            return AskBoard(question, votes, audience=audience)
        advice = Commentary.advice(question.setup, question.view)
        return AskBoard(question, votes, advice, advice.charts[-1] if advice.charts else None, audience=audience)


def _own_votes(participant: Participant) -> dict[int, totals.Vote]:
    return totals.own_votes(participant.connection, participant.activity.id, participant.student.id)


def _ballots(connection: Connection, activity: Activity) -> list[Counter[str]]:
    """The count of each, without removed students. A last ballot that closed with no votes was never held."""
    removed = totals.removed_players(connection, activity.id)
    ballots = [Counter[str]() for _ in range(activity.ballot + 1)]
    for student, votes in totals.votes_by_player(connection, activity.id).items():
        if student not in removed:
            for ballot, action in votes.items():
                ballots[ballot][action] += 1
    while len(ballots) > 1 and not ballots[-1] and not activity.in_play:
        ballots.pop()
    return ballots


def _status(votes: Mapping[int, str], last_ballot: int) -> Status:
    if last_ballot in votes:
        return Status(say("voted"), done=True)
    ballots = listed(say("vote {number}", number=ballot + 1) for ballot in votes)
    return Status(say("voted in {ballots}", ballots=ballots))
