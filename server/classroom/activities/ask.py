"""Ask the room: everyone decides one position. Each vote is stored as a graded decision."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sqlalchemy import Connection

from engine.coaching import coach
from engine.core.fields import Field, InputError
from engine.core.messages import say
from engine.core.setup import Setup
from engine.core.solver import AnySolver
from engine.teaching.crowd import MOST_OPTIONS
from engine.teaching.plans import ActivityType
from engine.teaching.protocol import Teaching
from server.classroom.activities.ask_views import AskBoard, AskPart, AskRecap, question_of, vote_table_of
from server.classroom.activities.ballots import VOTE_COLUMNS as VOTE_COLUMNS
from server.classroom.activities.ballots import BallotRunner
from server.classroom.activities.runner import Form, HandsForm, Participant
from server.classroom.audience import Audience
from server.play.entry import Entry
from server.storage import totals
from server.storage.activities import Activity
from server.storage.classrooms import Classroom
from server.storage.decisions import Origin, record_decision
from server.web.commentary import Commentary


class AskTheRoom(BallotRunner):
    activity_type = ActivityType.ASK
    template = "ask"
    title = say("Ask the room")
    blurb = say("One position on every screen. See the votes, argue, vote again, then reveal.")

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

    def votes(self, connection: Connection, activity: Activity) -> Mapping[str, Mapping[int, str]]:
        return totals.votes_by_player(connection, activity.id)

    def hands_form(self, activity: Activity) -> HandsForm:
        game = activity.setup.game
        actions = game.actions(question_of(activity).view)
        if len(actions) > MOST_OPTIONS:
            return HandsForm({}, f"{actions[1]} x 12")
        return HandsForm({action: say("{choice!c}", choice=game.name_actions([action])) for action in actions})

    def read_hand(self, activity: Activity, typed: str) -> str:
        return activity.setup.game.read_action(question_of(activity).view, typed)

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

    def board(self, connection: Connection, classroom: Classroom, activity: Activity, audience: Audience) -> AskBoard:
        question = question_of(activity)
        if activity.in_play:
            return AskBoard(question, audience=audience)
        votes = vote_table_of(activity, self.ballots(connection, activity))
        if not activity.answer_is_out:
            return AskBoard(question, votes, audience=audience)
        advice = Commentary.advice(question.setup, question.view)
        return AskBoard(question, votes, advice, advice.charts[-1] if advice.charts else None, audience=audience)


def _own_votes(participant: Participant) -> dict[int, totals.Vote]:
    activity = participant.activity
    return totals.own_votes(participant.connection, activity.id, participant.student.id, activity.setup.game.key)
