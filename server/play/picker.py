"""The other tables that are one tap from this one: another rival, or other rules."""

from dataclasses import dataclass, replace

from engine.core.setup import Setup
from engine.teaching.presets import CLASSIC, Preset
from engine.teaching.protocol import Teaching


@dataclass(frozen=True)
class Picker:
    """A list is empty where it would leave nothing to choose."""

    rivals: list[Setup]
    presets: list[tuple[Preset, Setup]]

    @staticmethod
    def beside(setup: Setup) -> "Picker":
        teaching = setup.game_as(Teaching)
        strategies = dict.fromkeys((*setup.game.roster(), *teaching.guests(), setup.opponents))
        rivals = [replace(setup, opponents=strategy) for strategy in strategies]
        own = teaching.presets
        presets = [(preset, preset.applied_to(setup)) for preset in (CLASSIC, *own)]
        return Picker(rivals if len(rivals) > 1 else [], presets if own else [])
