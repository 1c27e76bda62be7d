"""Play the computer: each student has a table of their own."""

from collections.abc import Mapping
from typing import Any

from engine.core.fields import Field, FieldKind
from engine.core.messages import say
from engine.core.solver import AnySolver
from engine.teaching.plans import ActivityType
from server.classroom.activities.rounds import Deals, RoundsRunner
from server.classroom.activities.rounds_views import RoundsPart, rounds_part
from server.classroom.activities.runner import Form, Participant
from server.play.request import StepRequest
from server.play.steps import show, take_step
from server.play.table import Table

DEALS = Field(
    "deals",
    say("The deals"),
    kind=FieldKind.CHOICE,
    choices=tuple(Deals),
    labels=(say("Each their own"), say("The same for all")),
)


class PlayTheComputer(RoundsRunner):
    activity_type = ActivityType.PLAY
    title = say("Play the computer")
    blurb = say("A few rounds each, at their own pace, with the coach on or held back.")

    def option_fields(self, game: AnySolver) -> Mapping[Field, Any]:
        return {**super().option_fields(game), DEALS: Deals.OWN}

    def seat_of(self, participant: Participant) -> tuple[str, int]:
        return f"{participant.activity.id} {participant.student.id}", participant.activity.setup.seat

    def take_part(self, participant: Participant, form: Form | None) -> RoundsPart:
        connection = participant.connection
        key, seat = self.seat_of(participant)
        table = Table(
            key, participant.activity.setup, {seat: participant.student.id}, **self.table_terms(participant.activity)
        )
        latest = table.latest(connection)
        screen = (
            show(connection, table, latest, seat)
            if form is None
            else take_step(connection, table, latest, seat, StepRequest.read(form))
        )
        return rounds_part(screen, participant.activity.options["rounds"])
