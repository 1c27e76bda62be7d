"""The dice's rules in the daily five. Any change here changes the five of every day.

A duel's rival follows a plain rule, as solvers may differ on which of several equilibria they find.
"""

DAILY_RULES = (
    *(f"sides={sides}&rolls={rolls}" for sides in (6, 8, 10, 12, 20) for rolls in (2, 3, 4)),
    *(f"sides={sides}&rolls=3&cost={fee}" for sides in (10, 12, 20) for fee in (1, 2)),
    *(f"mode=duel&sides={sides}&rolls=3&opponents=bank-{bar}" for sides, bar in ((6, 3), (6, 5), (8, 6), (10, 8))),
)
