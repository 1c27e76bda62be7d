"""The runs that a player has won in one game, in a few words."""

from engine.core.messages import say_count
from engine.teaching.run_course import Tier
from server.run.records import Standing


def honours(standing: Standing) -> str:
    """Empty until a run is won."""
    if not standing.tiers_won:
        return ""
    return say_count(
        "{tier} champion · {count} run won",
        "{tier} champion · {count} runs won",
        sum(run.won for run in standing.runs),
        tier=Tier(standing.tiers_won).label,
    )
