"""How often simulated players win a run, and how long it is. Run as `python -m benchmarks.runs`."""

import argparse
import statistics
import time

from engine.games import GAMES
from engine.teaching.run import Run
from engine.teaching.run_course import Tier
from tests.support.runners import PLAYERS, calls_made, wins


def report(game: str, tier: Tier, count: int) -> str:
    began = time.process_time()
    runs = [Run.begin(GAMES[game], tier, f"benchmark {index}") for index in range(count)]
    milliseconds = 1000 * (time.process_time() - began) / count
    players = PLAYERS[game]
    lengths = [len(calls_made(run, players["Best play"])) for run in runs]
    shortest, *_, longest = statistics.quantiles(lengths, n=20)
    length = f"{statistics.median(lengths):.0f} ({shortest:.0f}–{longest:.0f})"
    rates = [f"{statistics.fmean(wins(run, player) for run in runs):.0%}" for player in players.values()]
    return row(tier.label, length, *rates, f"{milliseconds:.0f}")


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(PLAYERS), help="default: all of them")
    parser.add_argument("--runs", type=int, default=200, help="for each tier (default: 200)")
    given = parser.parse_args()
    for game in given.games:
        columns = [GAMES[game].title, "Decisions", *PLAYERS[game], "Picking, ms"]
        print(row(*columns), row(*["---"] * len(columns)), sep="\n")
        for tier in Tier:
            print(report(game, tier, given.runs), flush=True)
        print()


if __name__ == "__main__":
    main()
