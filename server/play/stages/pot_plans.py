"""The computers' plan in the pot, which is open to the player: what they bet at each pot."""

from collections.abc import Mapping

from engine.core.figures import number, percent
from engine.core.messages import listed, say, say_count
from engine.core.rules import Action
from engine.core.scale import TIE
from engine.core.setup import Setup

MOST_BETS_NAMED = 4


def rivals_plan(setup: Setup) -> dict[int, str]:
    """For each pot, the bet or bets in words."""
    game = setup.game
    views = {pot: game.view_at({"pot": pot}, setup.seat) for pot in range(1, int(game.rules["target"]))}
    return {pot: _name_bets(game.choose(setup.opponents, view), pot) for pot, view in views.items()}


def _name_bets(chances: Mapping[Action, float], pot: int) -> str:
    if len(chances) == 1:
        return number(int(*chances))
    if len(chances) == pot and max(chances.values()) - min(chances.values()) <= TIE:
        return say("any")
    likeliest = sorted(chances, key=lambda bet: -chances[bet])[:MOST_BETS_NAMED]
    named: list[str] = [say("{bet} ({chance})", bet=int(bet), chance=percent(chances[bet])) for bet in likeliest]
    if unnamed := len(chances) - len(named):
        named.append(say_count("{count} other", "{count} others", unnamed))
    return listed(named, "or")
