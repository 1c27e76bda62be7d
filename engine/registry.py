"""Every game that the product offers, by its key."""

from engine.booth.game import Booth
from engine.dice.game import Dice
from engine.pot.game import Pot
from engine.protocol import AnyGame

GAMES: dict[str, type[AnyGame]] = {game.key: game for game in (Booth, Dice, Pot)}
