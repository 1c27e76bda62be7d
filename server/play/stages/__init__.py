"""View models for the three games' stages. Each `stage.html` asks for its scene, and only draws it."""

from collections.abc import Callable

from server.play.stages.booth import booth_scene
from server.play.stages.dice import dice_buttons, dice_scene
from server.play.stages.pot import betting, forecast, pot_scene
from server.play.stages.pot_plans import rivals_plan

FOR_TEMPLATES: tuple[Callable[..., object], ...] = (
    booth_scene,
    dice_scene,
    dice_buttons,
    pot_scene,
    betting,
    forecast,
    rivals_plan,
)
