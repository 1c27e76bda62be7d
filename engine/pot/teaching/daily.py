"""The pot's rules in the daily five. Any change here changes the five of every day.

Tables are small and rivals follow a plain rule, so that the lap can be counted. Each starts from the pot in hand.
"""

DAILY_RULES = tuple(
    f"players={players}&target={target}&start={{pot}}&opponents={rival}"
    for players in (2, 3)
    for target in (8, 10, 12, 15)
    for rival in ("all-but-one", "leave-2", "leave-3")
)
