"""Ask the room: everyone decides one position. Each vote is stored as a graded decision."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from sqlalchemy import Connection

from engine import coach, crowd
from engine.fields import Field, InputError
from engine.protocol import AnyGame
from engine.setup import Setup
from server.classroom.activities.kind import Command, Context, Form, Kind, Sitting, Standing
from server.play.cast import cast_of
from server.play.entry import Entry
from server.storage import totals
from server.storage.activities import Activity, Phase
from server.storage.decisions import Origin, record_decision
from server.storage.rooms import Room

MOST_BALLOTS = 3


class AskTheRoom(Kind):
    key = template = "ask"
    title = "Ask the room"
    blurb = "One position on every screen. See the votes, argue, vote again, then reveal."
    not_begun = Standing("not voted")
    done_word = "voted"

    def option_fields(self, game: AnyGame) -> Mapping[Field, Any]:
        position = game.talking_point()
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
        commands, reveal = super().commands(activity), Command("Reveal the answer", Phase.REVEALED)
        again = (
            {"again": Command("Vote again", Phase.OPEN, next_ballot=True)} if activity.ballot + 1 < MOST_BALLOTS else {}
        )
        if "reveal" in commands:
            votes = {"votes": Command("Show the votes", Phase.VOTES)}
            return (votes | commands if activity.phase == Phase.OPEN else commands | votes) | {"reveal": reveal}
        if activity.phase == Phase.VOTES:
            return {"reveal": reveal} | again | commands
        return commands | again if activity.phase == Phase.REVEALED else commands

    def take_part(self, sitting: Sitting, form: Form | None) -> Context:
        activity, setup, student = sitting.activity, sitting.activity.table, sitting.student.id
        question, vote, entry = _question(activity), _vote(sitting), Entry()
        if form is not None and vote is None:
            entry = Entry.read(form, partial(setup.game.read_action, question["view"]))
            if not entry.error and "draft" not in form:
                # A vote cast after the answer was shown tests nothing, so it counts as hinted.
                verdict = coach.judge(setup, question["view"], entry.text, hinted=activity.answered)
                record_decision(
                    sitting.connection, Origin(student, activity.id, self.key, step=activity.ballot), setup, verdict
                )
                vote, entry = entry.text, Entry()
        return question | {"vote": vote, "entry": entry}

    def recap(self, sitting: Sitting) -> Context:
        activity, vote = sitting.activity, _vote(sitting)
        setup, view, answered = activity.table, _question(activity)["view"], _answer_is_out(activity)
        verdict = coach.judge(setup, view, vote) if vote and answered else None
        return {"vote": vote, "verdict": verdict, "advice": coach.advise(setup, view) if answered else None}

    def standings(self, connection: Connection, activity: Activity) -> Mapping[str, Standing]:
        return dict.fromkeys(totals.votes(connection, activity.id, activity.ballot), Standing("voted", done=True))

    def board(self, connection: Connection, room: Room, activity: Activity) -> Context:
        question, answered = _question(activity), _answer_is_out(activity)
        if activity.phase in (Phase.OPEN, Phase.PAUSED):
            return question | {"options": None, "advice": None}
        ballots = totals.ballots(connection, activity.id, activity.ballot)
        options = crowd.vote_table(activity.table, activity.chosen, ballots, answered)
        return question | {
            "options": options,
            "digits": activity.table.game.scale.digits_for([row.worth for row in options if row.worth is not None]),
            "turnout": [ballot.total() for ballot in ballots],
            "advice": coach.advise(activity.table, question["view"]) if answered else None,
        }


def _question(activity: Activity) -> Context:
    setup = activity.table
    return {"view": setup.game.view_at(activity.chosen, setup.seat), "cast": cast_of(setup)}


def _vote(sitting: Sitting) -> str | None:
    activity = sitting.activity
    return totals.own_vote(
        sitting.connection, activity.id, activity.table.game.key, sitting.student.id, activity.ballot
    )


def _answer_is_out(activity: Activity) -> bool:
    return activity.phase == Phase.REVEALED or (activity.phase == Phase.ENDED and activity.answered)
