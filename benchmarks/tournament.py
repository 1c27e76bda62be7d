"""The processor's time for a tournament in which every entry differs. Run as `python -m benchmarks.tournament`."""

import time
from random import Random

import engine
from engine.analysis.tournament import round_robin
from engine.core.tables import Span, write_table

ENTRANTS = 1000


def cutoffs(draws: int, random: Random) -> str:
    return "cutoff-" + "-".join(f"{random.uniform(0.3, 0.95):.6f}" for _ in range(draws - 1))


def bank_rule(sides: int, rolls: int, random: Random) -> str:
    return "bank-" + "-".join(str(random.randint(1, sides)) for _ in range(rolls - 1))


def bet_table(target: int, random: Random) -> str:
    """Bets at random hand over nearly every pot, which is the most work."""
    bets = (random.randint(1, max(1, pot - 1)) for pot in range(1, target))
    return write_table([Span(bet, bet)] for bet in bets)


CASES = (
    ("booth", {}, lambda random: cutoffs(2, random)),
    ("booth", {"players": 10, "draws": 10}, lambda random: cutoffs(10, random)),
    ("dice", {"mode": "duel", "sides": 100, "rolls": 20}, lambda random: bank_rule(100, 20, random)),
    ("pot", {}, lambda random: bet_table(100, random)),
    ("pot", {"players": 6}, lambda random: f"mix:1*{bet_table(100, random)},2*leave-{random.randint(3, 60)}"),
)


def main() -> None:
    print(f"{ENTRANTS} entries.\n{'seconds':>7} {'panel':>5}  game")
    for key, rules, entry in CASES:
        random = Random(1)
        entries = {str(who): entry(random) for who in range(ENTRANTS)}
        started = time.process_time()
        placings = round_robin(engine.game(key, **rules), entries)
        print(f"{time.process_time() - started:7.2f} {placings[0].panel or 'all':>5}  {key} {rules or ''}")


if __name__ == "__main__":
    main()
