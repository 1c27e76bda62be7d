"""Demonstration play. Its whole state is in the address, and nothing is stored."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from engine.analysis.simulation import SEED
from engine.coaching import coach
from engine.core.deal import Chance
from engine.core.fields import InputError
from engine.core.positions import Position
from engine.core.solver import AnySolver
from engine.teaching.demo import Demo, Draw, replay, result_field, seat_of, steps_that_stand
from server.lab.address import Address
from server.play.entry import Entry
from server.web.cast import Sitter, cast_of
from server.web.pages import earlier_setup, from_htmx, note_adjustment, requested_setup

blueprint = Blueprint("lab_demo", __name__)


@dataclass(frozen=True)
class DemoAddress(Address):
    script: Sequence[str]

    def after(self, *steps: str, **changes: Any) -> str:
        return self.url(steps=",".join([*self.script, *steps]), **changes)

    @property
    def step_back(self) -> str:
        return self.url(steps=",".join(self.script[:-1]))


@blueprint.get("/lab/<game:kind>/demo")
def demo(kind: type[AnySolver]) -> ResponseReturnValue:
    setup, typed = requested_setup(kind), request.args
    position, position_error = _read_position(setup.game)
    seed = SEED.read(typed["seed"]) if typed.get("seed") else secrets.randbelow(10**6)
    script = [step for step in typed.get("steps", "").split(",") if step and not position_error]
    by_hand = typed.get("draw_by") == "hand"
    if before := earlier_setup(kind):
        standing = steps_that_stand(before, setup, position, str(seed), script, by_hand)
        if position_error:
            note_adjustment("The position did not fit the new rules, so the round began from a fresh deal.")
        elif standing < len(script):
            note_adjustment(f"The round went back to where the new rules change it: step {standing} of {len(script)}.")
        script = script[:standing]
        position_error = None
    state = {**(position or {}), "seed": seed, "steps": ",".join(script), "draw_by": "hand" if by_hand else ""}
    address = DemoAddress(setup, state, script)
    if not typed.get("seed") and not position_error:
        return redirect(address.url())
    shown, entry = replay(setup, position, str(seed), script, by_hand), Entry()
    if "action" in typed or "draft" in typed:
        entry = Entry.read(typed, shown.read_step)
        if not entry.error and "draft" not in typed:
            return redirect(address.after(entry.text))
    page = render_template(
        "lab/demo.html", setup=setup, address=address, entry=entry, position_error=position_error, **_scene(shown)
    )
    return page, 422 if (entry.error or position_error) and not from_htmx() else 200


def _read_position(game: AnySolver) -> tuple[Position | None, InputError | None]:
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
    watched, drawn = shown.watched, shown.latest_draw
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
        "room_sees_more": game.contested and view != shown.room_view and len(shown.face_up) > 1,
        "last": last,
        "drawn": drawn and (_name_draw(drawn.chance, cast), _name_result(drawn)),
        "computer_step": None if over else shown.computer_step(),
        "payoffs": game.payoffs(shown.state) if over else (),
        "awaited": shown.awaited and (_name_draw(shown.awaited, cast), result_field(shown.awaited)),
        "revealed": revealed,
        "graded_setup": setup.for_seat(graded_seat),
    }


def _name_draw(chance: Chance, cast: Sequence[Sitter]) -> str:
    """From "seat 2 roll 3" to "Pip, roll 3"."""
    seat = seat_of(chance)
    return chance.label if seat is None else chance.label.replace(f"seat {seat + 1}", f"{cast[seat].name},")


def _name_result(draw: Draw) -> str:
    """A number loses its trailing zeros, so that it reads as it was typed."""
    return draw.result if draw.chance.sides else f"{float(draw.result):g}"
