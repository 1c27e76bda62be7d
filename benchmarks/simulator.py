"""The simulator beside plain Python loops that play the same strategies. Run as `python -m benchmarks.simulator`."""

import random
from functools import partial

from benchmarks.timing import timed
from engine.analysis.simulation import simulate
from engine.booth.game import Booth
from engine.core.strategies import EQUILIBRIUM
from engine.dice.game import Dice
from engine.pot.game import Pot

ROUNDS = 1_000_000
CUTOFF = Booth().cutoffs(EQUILIBRIUM)[0]
BANK_FROM = [threshold.face for threshold in Dice().rule(EQUILIBRIUM)] + [1]
BETS = Pot().policy(EQUILIBRIUM).argmax(axis=1).tolist()


def booth_round() -> list[float]:
    held = [first if (first := random.random()) >= CUTOFF else random.random() for _ in range(2)]
    return [float(number == max(held)) for number in held]


def dice_hand() -> float:
    for bank_from in BANK_FROM:
        if (face := int(random.random() * 6) + 1) >= bank_from:
            break
    return face


def dice_round() -> list[float]:
    return [dice_hand(), dice_hand()]


def pot_round() -> list[float]:
    pot, seat = 20, -1
    while 0 < pot < 100:
        seat = (seat + 1) % 3
        pot += BETS[pot] if random.random() < 0.5 else -BETS[pot]
    return [float(pot > 0 or other != seat) for other in range(3)]


def main() -> None:
    print(f"{ROUNDS:,} rounds of each standard game. The loops are written for that game alone, and keep no history.")
    print(f"{'game':6} {'numpy s':>8} {'loop s':>7} {'ratio':>6} {'numpy mean':>11} {'loop mean':>10} {'exact':>8}")
    for game, play in ((Booth(), booth_round), (Dice(), dice_round), (Pot(), pot_round)):
        run, seconds = min(
            (timed(partial(simulate, game, (EQUILIBRIUM,) * game.seats, ROUNDS, seed)) for seed in range(3)),
            key=lambda result: result[1],
        )
        total, loop_seconds = timed(partial(sum, (play()[0] for _ in range(ROUNDS))))
        means = f"{run.means[0]:11.4f} {total / ROUNDS:10.4f} {run.exact[0]:8.4f}"
        print(f"{game.key:6} {seconds:8.3f} {loop_seconds:7.2f} {loop_seconds / seconds:6.1f} {means}")


if __name__ == "__main__":
    main()
