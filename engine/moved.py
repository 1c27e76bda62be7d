"""Names that were released under other paths, and the import hook that keeps them there."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

MOVED: dict[str, str] = {
    "accuracy": "coaching.accuracy",
    "arrays": "core.arrays",
    "booth.analysis": "booth.rules CLEAR_MARGIN=core.gamble:CLEAR_MARGIN",
    "booth.core": "BoothCore=booth.game:Booth",
    "booth.lab": "booth.teaching.lab",
    "booth.lesson": "booth.teaching.lesson",
    "booth.lesson_parts": "booth.teaching.lesson_parts",
    "booth.lesson_theory": "booth.teaching.lesson_theory",
    "booth.plan": "booth.teaching.plan",
    "booth.tutor": "booth.teaching.tutor",
    "chart": "core.chart",
    "coach": "coaching.coach",
    "crowd": "teaching.crowd",
    "deal": "core.deal",
    "demo": "teaching.demo",
    "diagnosis": "teaching.diagnosis",
    "dice.analysis": "dice.rules",
    "dice.core": "dice.solved dice.rules DiceCore=dice.game:Dice",
    "dice.habits": "dice.teaching.habits",
    "dice.lab": "dice.teaching.lab",
    "dice.lesson": "dice.teaching.lesson",
    "dice.lesson_parts": "dice.teaching.lesson_parts",
    "dice.plan": "dice.teaching.plan",
    "dice.tutor": "dice.teaching.tutor dice.teaching.habits",
    "drill": "teaching.drill",
    "drill_run": "teaching.drill_state Run=teaching.drill_state:Drill",
    "extras": "Extras=assembly:Game",
    "fields": "core.fields",
    "inference": "teaching.inference",
    "lab": "teaching.lab analysis.critique Table=core.chart:Grid",
    "ledger": "coaching.ledger",
    "lesson": "teaching.lesson",
    "mastery": "teaching.mastery",
    "opposition": "analysis.opposition Rules=analysis.opposition:Solved",
    "plans": "teaching.plans",
    "pot.book": "Table=pot.book:BookKey",
    "pot.core": "pot.rules PotCore=pot.game:Pot",
    "pot.lab": "pot.teaching.lab",
    "pot.lesson": "pot.teaching.lesson pot.teaching.lesson_endless",
    "pot.lesson_parts": "pot.teaching.lesson_parts",
    "pot.lesson_theory": "pot.teaching.lesson_theory pot.teaching.lesson_rule",
    "pot.plan": "pot.teaching.plan",
    "pot.tutor": "pot.teaching.tutor pot.teaching.habits",
    "protocol": "assembly core.solver core.strategies core.rules core.positions",
    "record": "coaching.record",
    "registry": "games",
    "rounds": "coaching.rounds",
    "scale": "core.scale core.messages",
    "setup": "core.setup",
    "simulation": "analysis.simulation",
    "simulator": "analysis.simulator",
    "stopping": "core.stopping assembly",
    "stopping_simulator": "analysis.stopping_simulator",
    "tournament": "analysis.tournament",
    "trends": "teaching.trends",
    "trial": "analysis.trial",
    "tutor": "teaching.tutor",
}
"""For each released module, where its names are now: in other modules, or as `OldName=module:NewName`."""

_PACKAGE = __name__.rpartition(".")[0]


def keep_old_paths() -> None:
    """Call once the engine is loaded. A module that is still there gains the names that left it."""
    for old in MOVED:
        if module := sys.modules.get(f"{_PACKAGE}.{old}"):
            vars(module)["__getattr__"] = _looker(old)
    sys.meta_path.append(_OldModules())
    for name, function in list(vars(sys.modules[_PACKAGE]).items()):
        if name in MOVED and callable(function):
            _share_name(name, function)


def names_of(old: str) -> dict[str, Any]:
    """Every public name that a released module offers."""
    found: dict[str, Any] = {}
    for place in reversed(MOVED[old].split()):
        old_name, _, new = place.rpartition("=")
        module, _, name = new.partition(":")
        names = vars(import_module(f"{_PACKAGE}.{module}"))
        found |= {old_name: names[name]} if name else names
    return {name: value for name, value in found.items() if not name.startswith("_")}


def _share_name(old: str, function: object) -> None:
    """A function of the library has the name of a released module, so it offers that module's names too.

    Only a module's first import binds it to the package. That is done here, and undone.
    """
    import_module(f"{_PACKAGE}.{old}")
    vars(function).update(names_of(old))
    setattr(sys.modules[_PACKAGE], old, function)


def _looker(old: str) -> Callable[[str], Any]:
    def look_up(name: str) -> Any:
        if name.startswith("_") or name not in names_of(old):
            raise AttributeError(f"module '{_PACKAGE}.{old}' has no attribute {name!r}")
        return names_of(old)[name]

    return look_up


class _OldModules(MetaPathFinder, Loader):
    """Asked last, so only about modules that are gone."""

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        package, _dot, old = name.partition(f"{_PACKAGE}.")
        return ModuleSpec(name, self) if not package and old in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(names_of(module.__name__.removeprefix(f"{_PACKAGE}.")))
