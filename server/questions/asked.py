"""The move that a question is about, read from its address."""

import re
from dataclasses import dataclass, replace
from typing import Any

from flask import abort, request, url_for

from engine.coaching.rounds import Round
from engine.core.fields import Field, read_fields
from engine.core.messages import say
from engine.core.positions import Position
from engine.core.rules import Action
from engine.core.setup import Setup
from server.storage.database import database
from server.storage.rounds import round_and_seal
from server.web.cast import Sitter, billed_cast, cast_of
from server.web.links import setup_url
from server.web.security import player_id
from server.web.way_back import WayBack

_STEP = Field("step", say("The step"), 0, 1_000_000)
_TOKEN = re.compile(r"[A-Za-z0-9_-]{8,64}")


@dataclass(frozen=True)
class Asked:
    """`played` is the move's round. It is None if there is none, and if it is `sealed`, so that it cannot leak."""

    setup: Setup
    position: Position
    action: Action
    back: WayBack
    played: Round | None = None
    step: int = 0
    sealed: bool = False
    own: bool = True

    @staticmethod
    def read(setup: Setup) -> "Asked":
        """Raises InputError for a move that cannot be made, and is a 404 for one that its round does not have."""
        game = setup.game
        position = game.read_position(request.args)
        view = game.view_at(position, setup.seat)
        if not game.actions(view):
            abort(404)
        asked = Asked(setup, position, game.read_action(view, request.args.get("choice", "")), WayBack.read())
        return asked._in_round(request.args["round"]) if "round" in request.args else asked

    @property
    def view(self) -> Any:
        return self.setup.game.view_at(self.position, self.setup.seat)

    @property
    def cast(self) -> list[Sitter]:
        if self.back.to_run and self.own:
            return billed_cast(self.setup)
        if self.played is None:
            return cast_of(self.setup)
        others = [seat for seat in self.played.people if seat != self.setup.seat or not self.own]
        names = {seat: say("Player {number}", number=seat + 1) for seat in others}
        return cast_of(replace(self.setup, opponents=self.played.computers or self.setup.opponents), names)

    def parameters(self, **changes: object) -> dict[str, Any]:
        """Those of this question's own address."""
        place = {"round": request.args["round"], "step": self.step} if self.played else {}
        return {**self.setup.query, **self.position, "choice": self.action, **place, "back": self.back.path, **changes}

    def url(self, **changes: object) -> str:
        return url_for(str(request.endpoint), kind=self.setup.game, **self.parameters(**changes))

    def board_url(self, choice: Action) -> str:
        start: dict[str, Any] = {**self.position, "choice": choice, "back": self.back.path}
        return setup_url("questions.board", self.setup, **start)

    def _in_round(self, token: str) -> "Asked":
        step = read_fields([_STEP], request.args).get("step", 0)
        if not _TOKEN.fullmatch(token):
            abort(404)
        with database().read() as connection:
            stored, sealed = round_and_seal(connection, token) or abort(404)
        if sealed:
            return replace(self, sealed=True)
        played = stored.round
        verdict = played.graded(self.setup.seat).get(step)
        if verdict is None or played.setup_for(self.setup.seat) != self.setup:
            abort(404)
        if (verdict.position, verdict.action) != (self.position, self.action):
            abort(404)
        return replace(self, played=played, step=step, own=self.back.to_class or stored.owner == player_id())
