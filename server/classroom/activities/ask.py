"""Ask the room: everyone decides one position. Each vote is stored as a graded decision."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from sqlalchemy import Connection

from engine.coaching import coach
from engine.core.fields import Field, InputError
from engine.core.messages import listed
from engine.core.setup import Setup
from engine.core.solver import AnySolver
from engine.teaching import crowd
from engine.teaching.protocol import Teaching
from server.classroom.activities.runner import Command, Context, Form, Participant, Runner, Status
from server.play.entry import Entry
from server.storage import totals
from server.storage.activities import Activity, Phase
from server.storage.classrooms import Classroom
from server.storage.decisions import Origin, record_decision
from server.web.cast import cast_of

MOST_BALLOTS = 3
VOTE_COLUMNS = tuple(f"vote_{ballot + 1}" for ballot in range(MOST_BALLOTS))


class AskTheRoom(Runner):
    key = template = "ask"
    title = "Ask the room"
    blurb = "One position on every screen. See the votes, argue, vote again, then reveal."
    not_begun = Status("not voted")
    done_word = "voted"
    reveal_label = "Reveal the answer"

    def option_fields(self, game: AnySolver) -> Mapping[Field, Any]:
        position = Setup(game).game_as(Teaching).talking_point()
        return {field: position.get(field.name, field.low) for field in game.position_fields()}

    def read_options(self, setup: Setup, typed: Form) -> dict[str, Any]:
        game, position = setup.game, super().read_options(setup, typed)
        if len(game.actions(game.view_at(position, setup.seat))) < 2:
            raise InputError(
                next(iter(position)),
                f"With {game.name_position(position)} there is nothing to decide. Choose another position.",
            )
        return position

    def commands(self, activity: Activity) -> dict[str, Command]:
        commands = super().commands(activity)
        votes = {"votes": Command("Show the votes", Phase.VOTES)}
        again = (
            {"again": Command("Vote again", Phase.OPEN, next_ballot=True)} if activity.ballot + 1 < MOST_BALLOTS else {}
        )
        match activity.phase:
            case Phase.OPEN:
                return votes | commands
            case Phase.VOTES:
                return {"reveal": Command(self.reveal_label, Phase.REVEALED)} | again | {"end": commands["end"]}
            case Phase.REVEALED:
                return {"end": commands["end"]} | again
            case Phase.ENDED if activity.answered:
                return commands
        return commands | votes

    def take_part(self, participant: Participant, form: Form | None) -> Context:
        activity, setup, student = participant.activity, participant.activity.setup, participant.student.id
        question, vote, entry = _question(activity), _own_votes(participant).get(activity.ballot), Entry()
        if form is not None and vote is None:
            entry = Entry.read(form, partial(setup.game.read_action, question["view"]))
            if not entry.error and "draft" not in form:
                # A vote cast after the answer was shown tests nothing, so it counts as hinted.
                verdict = coach.judge(setup, question["view"], entry.text, hinted=activity.answered)
                record_decision(
                    participant.connection, Origin(student, activity.id, self.key, step=activity.ballot), setup, verdict
                )
                vote, entry = entry.text, Entry()
        return question | {"vote": vote, "entry": entry}

    def recap(self, participant: Participant) -> Context:
        activity, votes = participant.activity, _own_votes(participant)
        setup, view, answered = activity.setup, _question(activity)["view"], activity.answer_is_out
        vote = votes[max(votes)] if votes else None
        verdict = coach.judge(setup, view, vote) if vote and answered else None
        return {"vote": vote, "verdict": verdict, "advice": coach.advise(setup, view) if answered else None}

    def subject(self, activity: Activity) -> str:
        return f"You have {activity.setup.game.name_position(activity.options)}. What do you do?"

    def done_words(self, connection: Connection, activity: Activity) -> str:
        held = len(_ballots(connection, activity))
        return f"voted in vote {held}" if held > 1 else self.done_word

    def exported(self, connection: Connection, activity: Activity) -> Mapping[str, Mapping[str, object]]:
        return {
            student: {VOTE_COLUMNS[ballot]: action for ballot, action in votes.items()}
            for student, votes in totals.votes_by_player(connection, activity.id).items()
        }

    def statuses(self, connection: Connection, activity: Activity) -> Mapping[str, Status]:
        last = len(_ballots(connection, activity)) - 1
        voters = totals.votes_by_player(connection, activity.id)
        return {student: _status(votes, last) for student, votes in voters.items()}

    def board(self, connection: Connection, classroom: Classroom, activity: Activity) -> Context:
        question, answered = _question(activity), activity.answer_is_out
        if activity.in_play:
            return question | {"options": None, "advice": None}
        ballots = _ballots(connection, activity)
        options = crowd.vote_table(activity.setup, activity.options, ballots, answered)
        return question | {
            "options": options,
            "digits": activity.setup.game.scale.digits_for([row.worth for row in options if row.worth is not None]),
            "turnout": [ballot.total() for ballot in ballots],
            "advice": coach.advise(activity.setup, question["view"]) if answered else None,
        }


def _question(activity: Activity) -> Context:
    setup = activity.setup
    return {"view": setup.game.view_at(activity.options, setup.seat), "cast": cast_of(setup)}


def _own_votes(participant: Participant) -> dict[int, str]:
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
        return Status("voted", done=True)
    return Status(f"voted in {listed([f'vote {ballot + 1}' for ballot in votes])}")
