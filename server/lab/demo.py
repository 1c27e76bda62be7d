"""Demonstration play. Its whole state is in the address, and nothing is stored."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from engine import coach
from engine.demo import Demo, replay, result_field
from engine.fields import InputError
from engine.protocol import AnyGame, Position
from engine.setup import Setup
from engine.simulation import SEED
from server.links import setup_url
from server.pages import from_htmx, requested_setup
from server.play.cast import Sitter, cast_of
from server.play.entry import Entry

blueprint = Blueprint("lab_demo", __name__)


@dataclass(frozen=True)
class Address:
    setup: Setup
    position: Position | None
    seed: int
    script: Sequence[str]
    by_hand: bool

    def parameters(self, **changes: Any) -> dict[str, Any]:
        own = {"seed": self.seed, "steps": ",".join(self.script), "draw_by": "hand" if self.by_hand else ""}
        return {name: value for name, value in {**(self.position or {}), **own, **changes}.items() if value != ""}

    def url(self, **changes: Any) -> str:
        return setup_url("lab_demo.demo", self.setup, **self.parameters(**changes))

    def after(self, step: str) -> str:
        return self.url(steps=",".join([*self.script, step]))

    @property
    def step_back(self) -> str:
        return self.url(steps=",".join(self.script[:-1]))

    def replay(self) -> Demo:
        return replay(self.setup, self.position, str(self.seed), self.script, self.by_hand)


@blueprint.get("/lab/<game:kind>/demo")
def demo(kind: type[AnyGame]) -> ResponseReturnValue:
    setup, typed = requested_setup(kind), request.args
    position, position_error = _read_position(setup.game)
    seed = SEED.read(typed["seed"]) if typed.get("seed") else secrets.randbelow(10**6)
    script = [step for step in typed.get("steps", "").split(",") if step and not position_error]
    address = Address(setup, position, seed, script, typed.get("draw_by") == "hand")
    if not typed.get("seed") and not position_error:
        return redirect(address.url())
    shown, entry = address.replay(), Entry()
    if "action" in typed or "draft" in typed:
        entry = Entry.read(typed, shown.read_step)
        if not entry.error and "draft" not in typed:
            return redirect(address.after(entry.text))
    page = render_template(
        "lab/demo.html", setup=setup, address=address, entry=entry, position_error=position_error, **_scene(shown)
    )
    return page, 422 if (entry.error or position_error) and not from_htmx() else 200


def _read_position(game: AnyGame) -> tuple[Position | None, InputError | None]:
    """With every field left blank, the round starts from a fresh deal."""
    if not any(request.args.get(field.name, "").strip() for field in game.position_fields()):
        return None, None
    try:
        return game.read_position(request.args), None
    except InputError as error:
        return None, error


def _scene(shown: Demo) -> dict[str, Any]:
    setup, game = shown.setup, shown.setup.game
    own_name = game.seat_names[setup.seat] if game.seat_names else "The class"
    cast = cast_of(setup, {setup.seat: own_name})
    last = shown.played[-1] if shown.played else None
    watched = shown.mover if shown.mover is not None else last.seat if last and shown.awaited else setup.seat
    view = None if shown.state is None else game.view(shown.state, watched)
    over = shown.mover is None and not shown.awaited
    asked, revealed, graded_seat = request.args.get("reveal"), None, watched
    if asked == "best" and shown.mover is not None:
        revealed = coach.advise(setup.for_seat(watched), view)
    elif asked == "last" and last:
        revealed, graded_seat = coach.judge(setup.for_seat(last.seat), last.view, last.action), last.seat
    return {
        "demo": shown,
        "cast": cast,
        "view": view,
        "last": last,
        "payoffs": game.payoffs(shown.state) if over else (),
        "awaited": shown.awaited and (_name_draw(shown.awaited.label, cast), result_field(shown.awaited)),
        "revealed": revealed,
        "graded_setup": setup.for_seat(graded_seat),
    }


def _name_draw(label: str, cast: Sequence[Sitter]) -> str:
    """From "seat 2 roll 3" to "Pip, roll 3"."""
    return re.sub(r"^seat (\d+)", lambda match: f"{cast[int(match[1]) - 1].name},", label)
