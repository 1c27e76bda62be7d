"""A person's own function as a strategy: how it is called, and what it may answer."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter
from typing import Any, SupportsFloat

from ..core.fields import InputError
from ..core.messages import listed, say, sentences
from ..core.positions import Position
from ..core.rules import Action, AnyRules

Move = str | SupportsFloat
Function = Callable[..., Move | Mapping[Any, SupportsFloat]]
"""Takes a position's fields, and returns an action or the chance of each action."""

SLACK = 1e-6
"""How far from 1 a function's chances may add up. It allows for rounding, even in numpy's float32."""


class StrategyError(InputError):
    """A function cannot be played. `position` is where it failed, if it got that far."""

    def __init__(self, message: str, position: Position | None = None) -> None:
        super().__init__("strategy", message)
        self.position = position


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


class Chooser:
    """Asks a function about a position, and returns its answer as checked chances. Raises StrategyError."""

    def __init__(self, game: AnyRules, function: Function) -> None:
        self.game = game
        self.function = function
        self.by_place, self.by_name = _arguments(function, [field.name for field in game.position_fields()])

    def __call__(self, position: Position) -> dict[Action, float]:
        in_order = [position[field] for field in self.by_place]
        named = {parameter: position[field] for parameter, field in self.by_name.items()}
        try:
            answer = self.function(*in_order, **named)
        except Exception as error:
            raised = say("It raised {kind}: {detail}", kind=type(error).__name__, detail=str(error))
            raise self._failure(position, raised) from error
        try:
            return self._chances(answer, self.game.view_at(position, 0))
        except InputError as error:
            returned = say("It returned {answer}.", answer=repr(answer))
            raise self._failure(position, sentences(returned, error.message)) from None

    def _chances(self, answer: object, view: Any) -> dict[Action, float]:
        if not isinstance(answer, Mapping):
            return {self._action(answer, view): 1.0}
        chances: dict[Action, float] = {}
        for move, given in answer.items():
            if chance := _chance(given):
                action = self._action(move, view)
                chances[action] = chances.get(action, 0) + chance
        total = math.fsum(chances.values())
        if abs(total - 1) > SLACK:
            raise StrategyError(say("The chances must add up to 1, not {total:.9g}.", total=total))
        return {action: chance / total for action, chance in chances.items()}

    def _action(self, move: object, view: Any) -> Action:
        text = str(move)
        return text if text in self.game.actions(view) else self.game.read_action(view, text)

    def _failure(self, position: Position, cause: str) -> StrategyError:
        call = listed([f"{field}={value!r}" for field, value in position.items()], ",")
        where = say(
            "{function} failed at {position} ({call}).",
            function=name_of(self.function),
            position=self.game.name_position(position),
            call=call,
        )
        return StrategyError(sentences(where, cause), position)


def _chance(given: Any) -> float:
    try:
        chance = math.nan if isinstance(given, str) else float(given)
    except (TypeError, ValueError, OverflowError):
        chance = math.nan
    if not 0 <= chance <= 1 + SLACK:
        raise StrategyError(say("Each chance must be a number from 0 to 1."))
    return chance


def _arguments(function: Function, fields: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The fields to pass by place, and the field for each parameter that is passed by name.

    A parameter that is named for a field gets it. Others without a default take the remaining fields in order, and
    must take them all, as anything less would be a guess.
    """
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # Some built-in functions have no signature.
        return list(fields), {}
    kinds = {parameter.kind for parameter in parameters}
    single = [one for one in parameters if one.kind not in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)]
    given = {one.name: one.name for one in single if one.name in fields}
    unnamed = [one.name for one in single if one.name not in fields and one.default is Parameter.empty]
    spare = [field for field in fields if field not in given]
    if unnamed and len(unnamed) != len(spare):
        raise StrategyError(
            say(
                "{function} takes {parameters}, but a position in this game has {fields}. Use those names.",
                function=name_of(function),
                parameters=listed([one.name for one in single]),
                fields=listed(fields),
            )
        )
    if unnamed:
        given |= zip(unnamed, spare, strict=True)
    elif Parameter.VAR_KEYWORD in kinds:
        given |= {field: field for field in spare}
    elif Parameter.VAR_POSITIONAL in kinds:
        return [*(given[one.name] for one in single if one.name in given), *spare], {}
    by_place = [given.pop(one.name) for one in single if one.kind == Parameter.POSITIONAL_ONLY and one.name in given]
    return by_place, given
