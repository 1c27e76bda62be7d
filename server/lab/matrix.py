"""The lab's payoff matrix. The address names its strategies, `a=cutoff-0.5&b=cutoff-0.7`, and any mix of them."""

from dataclasses import replace
from enum import StrEnum

from flask import Blueprint, Response, request

from engine.analysis.matrix import payoff_matrix
from engine.analysis.matrix_words import LETTERS, findings
from engine.analysis.measurable import Measurable
from engine.analysis.mix import SHARE, Ingredient, Mix, is_mix, read_mix
from engine.assembly import AnyGame
from engine.core.fields import Field, FieldKind, InputError
from engine.core.messages import say
from engine.core.setup import Setup
from engine.teaching.protocol import Teaching
from server.lab.address import Address, refitted
from server.lab.matrix_sheet import Sheet
from server.lab.reply import read_controls, reply
from server.lab.seating import Chair, filled, presets
from server.web.limits import heavy_work
from server.web.pages import requested_setup


class Marks(StrEnum):
    SHOWN = "shown"
    HIDDEN = "hidden"


blueprint = Blueprint("lab_matrix", __name__)
MARKS = Field("marks", say("The marks"), kind=FieldKind.CHOICE, choices=tuple(Marks))
SLOTS = tuple(letter.lower() for letter in LETTERS)
SHARES = {
    slot: replace(SHARE, name=f"{slot}-share", label=say("Share of {letter}", letter=letter))
    for slot, letter in zip(SLOTS, LETTERS, strict=True)
}
FEWEST = 2
USUAL = 3


@blueprint.get("/lab/<game:kind>/matrix")
def matrix(kind: type[AnyGame]) -> Response:
    setup = requested_setup(kind)
    game = setup.game_as(Measurable)
    hidden = MARKS.read(request.args.get(MARKS.name) or Marks.SHOWN) == Marks.HIDDEN
    read = _requested_chairs(setup)
    controls, error = read_controls({SHARES[chair.parameter]: 0 for chair in read})
    error = next((chair.error for chair in read if chair.error), error)
    listed = [Ingredient(chair.strategy, controls[SHARES[chair.parameter].name]) for chair in read]
    if not error:
        listed = _edited(setup, dict(zip((chair.parameter for chair in read), listed, strict=True)))
    chairs = read if error else _chairs([rule for rule, _ in listed])
    state = {MARKS.name: Marks.HIDDEN.value if hidden else ""}
    for chair, (rule, share) in zip(chairs, listed, strict=True):
        state |= {chair.parameter: rule, SHARES[chair.parameter].name: str(share or "")}
    mix = Mix.blend(listed) if any(share for _, share in listed) else None
    payoffs = payoff_matrix(game, [rule for rule, _ in listed], setup.seat if game.seat_names else 0)
    with heavy_work(when=not hidden and game.seats > 2 and not payoffs.equilibria):  # Then every lineup is valued.
        found = {} if hidden else findings(payoffs)
    return reply(
        "lab/matrix.html",
        Address(setup, state, all_chosen=SLOTS[0] in request.args),
        (),
        error,
        chairs=chairs,
        shares=[(SHARES[chair.parameter], share) for chair, (_, share) in zip(chairs, listed, strict=True)],
        presets=presets(setup),
        may_add=len(chairs) < len(SLOTS),
        may_remove=len(chairs) > FEWEST,
        hidden=hidden,
        sheet=Sheet.of(payoffs, mix, marked=not hidden),
        findings=found,
    )


def _suggestions(setup: Setup) -> list[str]:
    """Strategies to start from, of which there may be only one."""
    teaching = setup.game_as(Teaching)
    names = (*setup.game.roster(), *teaching.guests(), teaching.lab().first_try())
    return list(dict.fromkeys(setup.game.character(name).key for name in names if name))


def _another(setup: Setup, taken: list[str]) -> str:
    return next((name for name in _suggestions(setup) if name not in taken), taken[-1])


def _chairs(strategies: list[str]) -> list[Chair]:
    return [Chair(*named) for named in zip(SLOTS, LETTERS, strategies, strict=False)]


def _requested_chairs(setup: Setup) -> list[Chair]:
    """As the address and its controls have them. A pasted mix is left for `_edited`, once it is known to be sound."""
    named = refitted(setup, {slot: request.args[slot] for slot in SLOTS if request.args.get(slot, "").strip()})
    if not named:
        return _chairs(_suggestions(setup)[:USUAL])
    typed = {name: text for name, text in request.args.items() if name not in SLOTS and not is_mix(text)}
    chairs = []
    for slot, text in named.items():
        chair = Chair(slot, LETTERS[SLOTS.index(slot)], setup.game.read_pasted(text, slot))
        try:
            _pasted_mix(setup, slot)
            chairs.append(filled(chair, setup.game, typed))
        except InputError as error:
            chairs.append(replace(chair, error=error))
    return chairs


def _pasted_mix(setup: Setup, slot: str) -> Mix | None:
    text = request.args.get(f"{slot}-text", "")
    return read_mix(setup.game, text, "text") if is_mix(text) else None


def _edited(setup: Setup, listed: dict[str, Ingredient]) -> list[Ingredient]:
    """After a strategy is added or removed. A pasted mix brings its own list."""
    kept = [ingredient for slot, ingredient in listed.items() if slot != request.args.get("remove")]
    if pasted := next(filter(None, (_pasted_mix(setup, slot) for slot in listed)), None):
        kept = list(pasted.ingredients)
    kept = kept or list(listed.values())
    if len(kept) < FEWEST or ("add" in request.args and len(kept) < len(SLOTS)):
        kept.append(Ingredient(_another(setup, [rule for rule, _ in kept]), 0))
    return kept
