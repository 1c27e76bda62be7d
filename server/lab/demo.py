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
from engine.core.fields import Field, InputError
from engine.core.messages import Figure, say
from engine.core.positions import Position
from engine.core.solver import AnySolver
from engine.teaching.demo import Demo, Draw, Step, replay, result_field, seat_of, steps_that_stand
from server.lab.address import Address
from server.play.entry import Entry
from server.web.cast import Sitter, cast_of
from server.web.commentary import Commentary
from server.web.pages import earlier_setup, from_htmx, note_adjustment, requested_setup

blueprint = Blueprint("lab_demo", __name__)
MOST_BUTTONS = 12


@dataclass(frozen=True)
class Awaited:
    """A result to enter by hand. `buttons` labels each possible one, unless there are so many that it is typed."""

    label: str
    field: Field
    buttons: dict[str, str]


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
    setup = requested_setup(kind)
    typed = request.args
    position, position_error = _read_position(setup.game)
    seed = SEED.read(typed["seed"]) if typed.get("seed") else secrets.randbelow(10**6)
    script = [step for step in typed.get("steps", "").split(",") if step and not position_error]
    by_hand = typed.get("draw_by") == "hand"
    if before := earlier_setup(kind):
        standing = steps_that_stand(before, setup, position, str(seed), script, by_hand)
        if position_error:
            note_adjustment(say("The position did not fit the new rules, so the round began from a fresh deal."))
        elif standing < len(script):
            note_adjustment(
                say(
                    "The round went back to where the new rules change it: step {step} of {steps}.",
                    step=standing,
                    steps=len(script),
                )
            )
        script = script[:standing]
        position_error = None
    state = {**(position or {}), "seed": seed, "steps": ",".join(script), "draw_by": "hand" if by_hand else ""}
    address = DemoAddress(setup, state, script)
    if not typed.get("seed") and not position_error:
        return redirect(address.url())
    shown = replay(setup, position, str(seed), script, by_hand)
    entry = Entry()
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
    setup = shown.setup
    game = setup.game
    own_name = game.seat_names[setup.seat] if game.seat_names else say("The class")
    cast = cast_of(setup, {setup.seat: own_name})
    last = shown.played[-1] if shown.played else None
    watched = shown.watched
    drawn = shown.latest_draw
    view = None if shown.state is None else game.view(shown.state, watched)
    over = shown.mover is None and not shown.awaited
    asked = request.args.get("reveal")
    revealed = None
    if asked == "best" and shown.mover is not None:
        revealed = Commentary.advice(setup.for_seat(watched), view)
    elif asked == "last" and last:
        mover = setup.for_seat(last.seat)
        revealed = Commentary(mover, coach.judge(mover, last.view, last.action), who=cast[last.seat].name)
    return {
        "demo": shown,
        "cast": cast,
        "view": view,
        "room_sees_more": game.contested and view != shown.room_view and len(shown.face_up) > 1,
        "last_words": last and _tell_move(game, last, cast),
        "drawn_words": drawn and _tell_draw(drawn, cast),
        "position_words": None if shown.mover is None else game.name_position(game.position(view)),
        "computer_step": None if over else shown.computer_step(),
        "payoffs": game.payoffs(shown.state) if over else (),
        "awaited": shown.awaited and _awaiting(shown.awaited, cast),
        "revealed": revealed,
    }


def _awaiting(chance: Chance, cast: Sequence[Sitter]) -> Awaited:
    results = chance.names or [Figure(side) for side in range(1, chance.sides + 1) if chance.sides <= MOST_BUTTONS]
    buttons: dict[str, str] = {str(result): say("{name!c}", name=result) for result in results}
    return Awaited(_name_draw(chance, cast), result_field(chance), buttons)


def _tell_move(game: AnySolver, step: Step, cast: Sequence[Sitter]) -> str:
    return say(
        "{name} chose to <b>{action}</b> with {position}.",
        name=cast[step.seat].name,
        action=game.name_actions([step.action]),
        position=game.name_position(game.position(step.view)),
    )


def _tell_draw(draw: Draw, cast: Sequence[Sitter]) -> str:
    """A number loses its trailing zeros, so that it reads as it was typed."""
    result = draw.result if draw.chance.sides else Figure(f"{float(draw.result):g}")
    return say("{draw}: <b>{result}</b>.", draw=_name_draw(draw.chance, cast), result=result)


def _name_draw(chance: Chance, cast: Sequence[Sitter]) -> str:
    """From "seat 2 roll 3" to "Pip, roll 3". The label itself seeds the draw, so it is never translated."""
    seat = seat_of(chance)
    if seat is None:
        return chance.label
    name = cast[seat].name
    match chance.label.split()[2:]:
        case ["draw", turn]:
            return say("{name}, draw {turn}", name=name, turn=turn)
        case ["roll", turn]:
            return say("{name}, roll {turn}", name=name, turn=turn)
        case ["toss", turn]:
            return say("{name}, toss {turn}", name=name, turn=turn)
        case event:
            return say("{name}, {event}", name=name, event=" ".join(event))
