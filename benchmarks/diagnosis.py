"""How often the diagnosis names a planted habit after 40 drill decisions. Run: python -m benchmarks.diagnosis [RUNS]"""

import sys
from collections.abc import Callable

from engine.games import GAMES
from engine.teaching.diagnosis import diagnose
from tests.support.learners import PLANTED, drilled, guesser, noisy, perfect

SLIPS = (0, 0.1, 0.2)


def named(key: str, player: Callable[..., str], runs: int) -> list[str | None]:
    """The first habit named in each run, or None."""
    kind = GAMES[key.partition("?")[0]]
    diagnoses = (diagnose(kind, drilled(key, player, 1000 + seed)[1]) for seed in range(runs))
    return [diagnosis.habits[0].key if diagnosis.habits else None for diagnosis in diagnoses]


def main(runs: int = 100) -> None:
    print(f"{'Slips':34}", *(f"{slip:5.0%}" for slip in SLIPS))
    for name, (key, player, truths) in PLANTED.items():
        rates = (sum(found in truths for found in named(key, noisy(player, slip), runs)) / runs for slip in SLIPS)
        print(f"{name:34}", *(f"{rate:5.0%}" for rate in rates), flush=True)
    for game in GAMES:
        players = [*(noisy(perfect, slip) for slip in SLIPS), guesser]
        *rates, guessing = (sum(map(bool, named(f"{game}?", player, runs))) / runs for player in players)
        print(f"{game + ', no habit: accused':34}", *(f"{rate:5.0%}" for rate in rates), f"guessing {guessing:.0%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
