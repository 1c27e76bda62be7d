"""The form in which a student enters a tournament: one rule, or a mix of up to three."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.analysis.mix import SHARE, Ingredient, Mix, is_mix, read_mix
from engine.core.fields import InputError
from engine.core.messages import say
from engine.core.solver import AnySolver

PREFIXES = ("", "b-", "c-")
LONE_SHARE = 50
"""Any share would do for a rule on its own. This one leaves its slider room to move both ways."""


@dataclass(frozen=True)
class Slot:
    """One rule's inputs, whose names begin with `prefix`."""

    prefix: str
    rule: str
    share: int
    error: InputError | None


@dataclass(frozen=True)
class EntryForm:
    """`typed` overrides the slots: what was just refused, or a mix that only its text can show."""

    slots: Sequence[Slot]
    typed: Mapping[str, str]
    mixing: bool

    @staticmethod
    def showing(game: AnySolver, entry: str, refused: Mapping[str, str], error: InputError | None) -> "EntryForm":
        ingredients = Mix.of(entry).ingredients
        first = ingredients[0].rule
        typed = refused
        if len(ingredients) == 1:
            ingredients = (Ingredient(first, LONE_SHARE),)
        elif len(ingredients) > len(PREFIXES) or not all(_fits_controls(game, rule) for rule, _ in ingredients[1:]):
            ingredients = (Ingredient(first, LONE_SHARE),)
            typed = refused or {"text": entry}
        spare = [Ingredient(first, 0)] * len(PREFIXES)
        slots = [
            Slot(prefix, rule, share, _within(prefix, error))
            for prefix, (rule, share) in zip(PREFIXES, (*ingredients, *spare), strict=False)
        ]
        return EntryForm(slots, typed, mixing=len(ingredients) > 1 or _asks_to_mix(refused, error))


def read_entry(game: AnySolver, form: Mapping[str, str]) -> str:
    """The text of the rule or mix that the form describes. Raises InputError, naming the input at fault."""
    if is_mix(pasted := form.get("text", "")):
        mix = read_mix(game, pasted, "text")
        for rule in mix.chances:
            _check_own(game, rule, "text")
        return mix.text
    return Mix.blend(_read_slot(game, form, prefix) for prefix in PREFIXES).text


def _read_slot(game: AnySolver, form: Mapping[str, str], prefix: str) -> Ingredient:
    """A form with no shares enters its first rule alone."""
    try:
        share = SHARE.read(form.get(prefix + SHARE.name, "").strip() or ("0" if prefix else "1"))
        rule = game.read_strategy(form, prefix) if share else ""
        _check_own(game, rule, game.strategy_fields()[0].name)
    except InputError as error:
        raise InputError(prefix + error.field, error.message) from error
    return Ingredient(rule, share)


def _check_own(game: AnySolver, rule: str, field: str) -> None:
    if rule in game.solved:
        raise InputError(field, say("The coach’s plan plays as a guest. Enter a rule of your own."))


def _fits_controls(game: AnySolver, rule: str) -> bool:
    return game.character(game.strategy_from(game.strategy_values(rule))).key == rule


def _within(prefix: str, error: InputError | None) -> InputError | None:
    """The error as that slot's inputs know it."""
    if error and error.field.startswith(prefix):
        return InputError(error.field.removeprefix(prefix), error.message)
    return None


def _asks_to_mix(refused: Mapping[str, str], error: InputError | None) -> bool:
    shares = (refused.get(prefix + SHARE.name, "").strip() for prefix in PREFIXES[1:])
    return any(share not in ("", "0") for share in shares) or bool(error and error.field == SHARE.name)
