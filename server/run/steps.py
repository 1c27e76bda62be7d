"""From a posted form to a run's next step. Each happens once, however often its form is sent."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection

from engine.assembly import AnyGame
from engine.core.fields import Field, InputError, read_fields
from engine.core.messages import say
from engine.teaching.run_course import Tier
from server.play.steps import STALE
from server.run.records import Standing, StoredRun, latest_run, next_run, read_run, save_run, settle, standing_of
from server.sets.steps import Reply, take_step, turn_of

NEW = "new"
"""The turn of a form that asks for another run."""

_TIER = Field("tier", say("The tier"), min(Tier).value, max(Tier).value)


@dataclass(frozen=True)
class Runner:
    """One player at one game's runs."""

    connection: Connection
    player_id: str
    kind: type[AnyGame]
    standing: Standing

    @staticmethod
    def read(connection: Connection, player_id: str, kind: type[AnyGame]) -> "Runner":
        return Runner(connection, player_id, kind, standing_of(connection, player_id, kind))

    def latest(self) -> StoredRun:
        return latest_run(self.connection, self.player_id, self.kind, self.standing)

    def asked_for(self, form: Mapping[str, str]) -> StoredRun:
        """The run that a form for a new one leads to. One that is under way must be finished first."""
        if unfinished := self.standing.unfinished:
            return read_run(self.connection, self.player_id, unfinished)
        tier = Tier(read_fields([_TIER], form).get(_TIER.name, self.standing.open_tier))
        if tier > self.standing.open_tier:
            raise InputError(_TIER.name, say("Win a {tier} run first.", tier=self.standing.open_tier.label))
        return next_run(self.player_id, self.kind, self.standing, tier)

    def step(self, form: Mapping[str, str]) -> Reply:
        """Carries out a form, under the player's lock. A stale or refused one changes nothing."""
        turn = form.get("turn")
        if turn == NEW:
            return self._saved(self.asked_for(form))
        current = self.latest()
        if turn != turn_at(current) or current.run.ending:
            return Reply(current.stored, note=STALE)
        if "give_up" in form:
            ended = save_run(self.connection, self.player_id, current, current.run.attempt.close())
            return Reply(ended.stored, fresh=True)
        if current.rival_waits:
            return self._saved(current.introduced())
        reply = take_step(self.connection, self.player_id, current.stored, form)
        if not reply.fresh:
            return reply
        return Reply(settle(self.connection, self.player_id, StoredRun(reply.stored)).stored, fresh=True)

    def _saved(self, stored_run: StoredRun) -> Reply:
        return Reply(save_run(self.connection, self.player_id, stored_run).stored, fresh=stored_run.at_opening)


def turn_at(current: StoredRun) -> str:
    """Meeting a rival is no step of the attempt, so it has a name of its own."""
    turn = turn_of(current.stored)
    return f"{turn}.meet" if current.rival_waits else turn
