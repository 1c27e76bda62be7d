"""The teacher's own question: for a number, a choice or a reason. It belongs to no game, and nothing is graded."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from engine.core.fields import InputError
from engine.core.messages import say, say_count
from engine.teaching.own_question import OwnQuestion, QuestionKind
from engine.teaching.plans import ActivityType
from server.classroom.activities.ballots import BallotRunner
from server.classroom.activities.question_views import (
    QuestionBoard,
    QuestionPart,
    QuestionRecap,
    reasons_board,
    tally_board,
)
from server.classroom.activities.runner import Command, Form, HandsForm, Participant
from server.classroom.audience import Audience
from server.storage import totals
from server.storage.activities import Activity, Phase
from server.storage.classrooms import Classroom
from server.storage.replies import own_replies, replies_to, save_reply
from server.web.languages import language


class AskAQuestion(BallotRunner):
    activity_type = ActivityType.QUESTION
    template = "question"
    title = say("Your own question")
    blurb = say("Ask for a number, a choice or a reason, in your own words.")
    show_label = say("Show our answers")

    def heading(self, activity: Activity) -> str:
        return say("A question")

    def subject(self, activity: Activity) -> str:
        return question_in(activity).prompt

    def votes(self, connection: Connection, activity: Activity) -> Mapping[str, Mapping[int, str]]:
        votes: dict[str, dict[int, str]] = {}
        for reply in replies_to(connection, activity.id):
            votes.setdefault(reply.student_id, {})[reply.ballot] = reply.text
        return votes

    def commands(self, activity: Activity) -> list[Command]:
        """Reasons are not voted on again: they are reopened. A question may have nothing to reveal."""
        question = question_in(activity)
        commands = super().commands(activity)
        if question.kind == QuestionKind.WHY:
            commands = [Command.REOPEN if command == Command.VOTE_AGAIN else command for command in commands]
        if _has_reveal(question):
            return commands
        commands = [command for command in commands if command != Command.REVEAL]
        return commands[::-1] if activity.phase in (Phase.VOTES, Phase.ENDED) else commands

    def holds_answers(self, activity: Activity) -> bool:
        return _has_reveal(question_in(activity)) and super().holds_answers(activity)

    def hands_form(self, activity: Activity) -> HandsForm | None:
        question = question_in(activity)
        if question.kind == QuestionKind.WHY:
            return None
        return HandsForm(question.lettered, "3.5 x 12")

    def read_hand(self, activity: Activity, typed: str) -> str:
        return question_in(activity).read_reply(typed, language())

    def take_part(self, participant: Participant, form: Form | None) -> QuestionPart:
        connection = participant.connection
        activity = participant.activity
        student = participant.student.id
        question = question_in(activity)
        typed = "" if form is None else form.get("reply", "")
        complaint = ""
        if form is not None:
            try:
                save_reply(connection, activity.id, student, activity.ballot, question.read_reply(typed, language()))
            except InputError as refusal:
                complaint = refusal.message
        own = own_replies(connection, activity.id, student).get(activity.ballot)
        sent = own.text if own else ""
        return QuestionPart(
            question, sent, typed if complaint else sent, complaint, bool(activity.ballot), refused=bool(complaint)
        )

    def recap(self, participant: Participant) -> QuestionRecap | None:
        activity = participant.activity
        own = own_replies(participant.connection, activity.id, participant.student.id)
        if not own:
            return None
        question = question_in(activity)
        last = own[max(own)].text
        return QuestionRecap(question.show_reply(last), question.is_right(last) if activity.answer_is_out else None)

    def turnout_words(self, connection: Connection, activity: Activity, done: int, total: int) -> str:
        if question_in(activity).kind != QuestionKind.WHY:
            return super().turnout_words(connection, activity, done, total)
        return say_count("<b>{count}</b> of {total} answered", "<b>{count}</b> of {total} answered", done, total=total)

    def board(
        self, connection: Connection, classroom: Classroom, activity: Activity, audience: Audience
    ) -> QuestionBoard:
        question = question_in(activity)
        if question.kind != QuestionKind.WHY:
            return tally_board(question, activity, self.ballots(connection, activity), audience)
        removed = totals.removed_players(connection, activity.id)
        replies = [reply for reply in replies_to(connection, activity.id) if reply.student_id not in removed]
        return reasons_board(question, activity, replies, audience)


def _has_reveal(question: OwnQuestion) -> bool:
    return bool(question.answer or question.explanation)


def options_for(question: OwnQuestion) -> dict[str, Any]:
    return {"question": question.pack()}


def question_in(activity: Activity) -> OwnQuestion:
    return OwnQuestion.unpack(activity.options["question"])
