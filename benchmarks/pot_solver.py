"""The pot solver's time by table size. Run as `python -m benchmarks.pot_solver`."""

from functools import partial

from benchmarks.timing import timed
from engine.pot import chain, solver

PLAYERS = (2, 3, 4, 5, 6, 12)
TARGETS = (10, 20, 50, 100, 200)
SECONDS_PER_TABLE = 30.0


def main() -> None:
    print(f"Time to solve, also as a multiple of the time to check one gap. The limit is {SECONDS_PER_TABLE:.0f} s.")
    print(f"{'players':>7} {'target':>6} {'seconds':>8} {'checks':>7} {'gap':>8}  method")
    for target in TARGETS:
        for players in PLAYERS:
            attempt, seconds = timed(partial(solver.solve_table, players, target, SECONDS_PER_TABLE))
            one_check = min(timed(partial(chain.gap, attempt.policy, players))[1] for _ in range(5))
            method = attempt.method if attempt.certified else "not certified in time"
            print(f"{players:7} {target:6} {seconds:8.3f} {seconds / one_check:7.0f} {attempt.gap:8.1e}  {method}")
    for target in (20, 100):
        attempt, seconds = timed(partial(solver.solve_by_logit, 3, target))
        print(f"The logit path from random play, 3 players, target {target}: {seconds:.3f} s, gap {attempt.gap:.1e}")


if __name__ == "__main__":
    main()
