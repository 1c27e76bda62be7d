"""Every game that the product offers, by its key."""

from .assembly import AnyGame
from .booth.game import Booth
from .core.registry import REGISTERED
from .dice.game import Dice
from .pot.game import Pot

GAMES: dict[str, type[AnyGame]] = REGISTERED
GAMES.update({game.key: game for game in (Booth, Dice, Pot)})

DAILY_GAMES = (Booth, Dice, Pot)
"""Those of the daily five. They are fixed, so that adding a game changes no day's five."""
