"""The booth's rules in the daily five. Any change here changes the five of every day."""

_PLAIN_RIVALS = ("never-redraws", "average-chaser")

DAILY_RULES = (
    *(f"players={players}&draws={draws}" for players in (2, 3, 4) for draws in (2, 3)),
    *(f"players={players}&opponents={rival}" for players in (2, 3, 5) for rival in _PLAIN_RIVALS),
)
