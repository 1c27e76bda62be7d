"""A player at a drill: how it stands, and what their record and their coach setting make of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from sqlalchemy import Connection

from engine.coaching.record import Decision
from engine.core.rules import Action
from engine.teaching.diagnosis import EVIDENCE
from engine.teaching.drill import can_drill
from engine.teaching.drill_state import Answer, Drill, Form
from server.drill.records import note_name, read_drill
from server.play.coaching import Coaching
from server.play.learner import learner_of
from server.storage.decisions import recent_decisions
from server.web.security import keyed_hash


@dataclass(frozen=True)
class Visit:
    """`past` has the player's recent decisions in this game, and `focus` is the key of a habit to work on, if any.

    A `newcomer` is still to discover the game's rule, so nothing on the page may give it.
    """

    player_id: str
    drill: Drill
    past: Sequence[Decision]
    coaching: Coaching
    newcomer: bool
    focus: str

    @staticmethod
    def read(connection: Connection, player_id: str, blank: Drill, focus: str) -> "Visit":
        drill = read_drill(connection, player_id, blank)
        past = recent_decisions(connection, player_id, blank.setup.game.key, EVIDENCE)
        learner = learner_of(connection, player_id, type(blank.setup.game))
        if learner.coaching is Coaching.EVERY_MOVE:
            drill = drill.revealed()
        return Visit(player_id, drill, past, learner.coaching, learner.newcomer, focus)

    @property
    def quiet(self) -> bool:
        """Whether the coach holds verdicts back by the player's choice. A test holds them in any case."""
        return self.coaching is not Coaching.EVERY_MOVE and self.drill.form != Form.TEST

    @property
    def in_rounds(self) -> bool:
        return self.quiet and self.coaching is Coaching.END_OF_ROUND

    @property
    def turn(self) -> str:
        """What a form must send back. It names a habit's question too, since that may not be stored yet."""
        if not (self.focus and self.drill.question):
            return str(self.drill.step)
        question = self.drill.question
        return f"{self.drill.step}-{keyed_hash(f'{question.setup.key} {question.position} {question.choices}')[:8]}"

    def opened(self) -> "Visit":
        """As a habit's link shows it. Nothing is stored: the answer's request works the same question out again."""
        if not (self.focus and can_drill(self.drill.setup)):
            return self
        return replace(self, drill=self.drill.opened_on(self.focus, self.past, self._random()))

    def resumed(self) -> Drill:
        return self.drill.resume(self.past, self._random(), self.focus)

    def answered(self, action: Action) -> tuple[Drill, Sequence[Answer]]:
        """The drill after that answer, and the answers that are now to be recorded."""
        if self.quiet:
            drill = self.drill.answer_quietly(action, self.past, self._random(), self.focus, self.in_rounds)
            return drill, drill.answers[-1:]
        drill = self.drill.answer(action, self.past, self._random(), self.focus)
        return drill, drill.shown

    def _random(self) -> Random:
        return Random(keyed_hash(f"{self.player_id} {note_name(self.drill)} {self.drill.step}"))
