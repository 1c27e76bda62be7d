"""A mix of whole rules. One is drawn before each round, unseen, and followed to the end of it.

That is not the same as choosing afresh at each position, so a mix is no table. It is worth the average of its rules.

>>> Mix.of("mix:1*bank-4,3*bank-5").chances
{'bank-4': 0.25, 'bank-5': 0.75}
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..core.fields import Field, InputError
from ..core.figures import percent
from ..core.messages import listed, say, say_as
from ..core.solver import AnySolver
from ..core.strategies import LONGEST_PASTED
from ..core.tables import check_length

SHARE = Field("share", say_as("of a mix", "Share"), 0, 100)
MOST_RULES = 5
_PREFIX = "mix:"


class Ingredient(NamedTuple):
    rule: str
    share: int


@dataclass(frozen=True)
class Mix:
    """Each rule is drawn in proportion to its share. A rule on its own is a mix of one."""

    ingredients: tuple[Ingredient, ...]

    @staticmethod
    def of(text: str) -> "Mix":
        """The way back from `text`."""
        return Mix(tuple(_split(text))) if is_mix(text) else Mix((Ingredient(text, 1),))

    @staticmethod
    def blend(ingredients: Iterable[Ingredient]) -> "Mix":
        """The mix of those that have a share. Raises InputError if none has."""
        used = tuple(ingredient for ingredient in ingredients if ingredient.share)
        if not used:
            raise InputError(SHARE.name, say("Give at least one rule a share above 0."))
        return Mix(used)

    @property
    def chances(self) -> dict[str, float]:
        total = sum(share for _, share in self.ingredients)
        return {
            rule: sum(share for other, share in self.ingredients if other == rule) / total
            for rule, _ in self.ingredients
        }

    @property
    def text(self) -> str:
        if len(self.chances) == 1:
            return self.ingredients[0].rule
        return _PREFIX + ",".join(f"{share}*{rule}" for rule, share in self.ingredients)

    def average(self, worth: Callable[[str], float]) -> float:
        """The mix's worth, from that of each rule."""
        return sum(chance * worth(rule) for rule, chance in self.chances.items())


def is_mix(text: str) -> bool:
    """Whether typed text is meant as a mix, which is not to say that it is a sound one."""
    return _tidy(text).startswith(_PREFIX)


def read_mix(game: AnySolver, text: str, field: str) -> Mix:
    """A pasted mix, with its rules under their canonical names. Raises InputError for `field`."""
    try:
        check_length(text, LONGEST_PASTED)
        return Mix.blend(Ingredient(game.read_pasted(rule, field), share) for rule, share in _split(_tidy(text)))
    except InputError as error:
        raise InputError(field, error.message) from error


def name_entry(game: AnySolver, text: str) -> str:
    """A short phrase for a rule or a mix: "cutoff 0.5 (25%) or cutoff 0.7 (75%)"."""
    if not is_mix(text):
        return game.name_strategy(text)
    chances = Mix.of(text).chances
    named = (
        say("{rule} ({chance})", rule=game.name_strategy(rule), chance=percent(chance, 0 if chance >= 0.01 else 1))
        for rule, chance in chances.items()
    )
    return listed(named, "or")


def _tidy(text: str) -> str:
    return "".join(text.split()).strip("'\"`‘’“”").lower()


def _split(text: str) -> list[Ingredient]:
    parts = [part.partition("*") for part in text.removeprefix(_PREFIX).split(",")]
    if len(parts) > MOST_RULES or not all(rule for _, _, rule in parts):
        message = say("Write a mix as {form}, with at most {most} rules.", form="mix:2*RULE,1*RULE", most=MOST_RULES)
        raise InputError("text", message)
    return [Ingredient(rule, SHARE.read(share)) for share, _, rule in parts]
