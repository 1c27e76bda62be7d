"""Play the computer: each student has a table of their own."""

from collections.abc import Mapping
from typing import Any

from engine.core.fields import Field, FieldKind
from engine.core.solver import AnySolver
from server.classroom.activities.rounds import RoundsRunner
from server.classroom.activities.runner import Context, Form, Participant
from server.play.request import StepRequest
from server.play.steps import show, take_step
from server.play.table import Table

DEALS = Field("deals", "The deals", kind=FieldKind.CHOICE, choices=("own", "same"))


class PlayTheComputer(RoundsRunner):
    key = "play"
    title = "Play the computer"
    blurb = "A few rounds each, at their own pace, with the coach on or held back."

    def option_fields(self, game: AnySolver) -> Mapping[Field, Any]:
        return {**super().option_fields(game), DEALS: "own"}

    def seat_of(self, participant: Participant) -> tuple[str, int]:
        return f"{participant.activity.id} {participant.student.id}", participant.activity.setup.seat

    def take_part(self, participant: Participant, form: Form | None) -> Context:
        (key, seat), connection = self.seat_of(participant), participant.connection
        table = Table(
            key, participant.activity.setup, {seat: participant.student.id}, **self.table_terms(participant.activity)
        )
        latest = table.latest(connection)
        screen = (
            show(connection, table, latest, seat)
            if form is None
            else take_step(connection, table, latest, seat, StepRequest.read(form))
        )
        return {"screen": screen, "entry": screen.entry}
