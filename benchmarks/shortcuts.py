"""What each hand-written cache or way round a library saves. Run as `python -m benchmarks.shortcuts`.

It counts the app's CPU time for a decision, so it can run on a busy machine. Each variant is a process of its own,
and they take short turns, so that a slow spell falls on all of them.
"""

import argparse
import os
import statistics
import sys
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE, Popen

from benchmarks import in_process
from tests.support.server import ROOT

DECISIONS_A_TURN = 25
WARMING_TURNS = 4
TURNS = 24


def start(checkout: Path, players: int, *left_out: str) -> Popen[str]:
    command = [sys.executable, in_process.__file__, str(players), *left_out]
    environment = os.environ | {"PYTHONPATH": str(checkout), "OPENBLAS_NUM_THREADS": "1"}
    return Popen(command, env=environment, stdin=PIPE, stdout=PIPE, text=True)


def take_turn(variant: Popen[str]) -> float:
    assert variant.stdin
    assert variant.stdout
    print(DECISIONS_A_TURN, file=variant.stdin, flush=True)
    return float(variant.stdout.readline())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=300, help="how many take turns (default: 300)")
    parser.add_argument("--beside", type=Path, metavar="PATH", help="another checkout to measure in the same run")
    given = parser.parse_args()
    with ExitStack() as running:
        variants = {"As it is": start(ROOT, given.players)}
        variants |= {f"Without {name}": start(ROOT, given.players, name) for name in in_process.PLAIN_WAYS}
        if given.beside:
            variants[str(given.beside)] = start(given.beside.absolute(), given.players)
        for variant in variants.values():
            running.enter_context(variant)
        turns = [list(map(take_turn, variants.values())) for _ in range(WARMING_TURNS + TURNS)][WARMING_TURNS:]
    means = [statistics.fmean(seconds) for seconds in zip(*turns, strict=True)]
    for name, mean in zip(variants, means, strict=True):
        print(f"{name:36} {1000 * mean:5.2f} ms a decision {mean / means[0] - 1:+5.0%}")


if __name__ == "__main__":
    main()
