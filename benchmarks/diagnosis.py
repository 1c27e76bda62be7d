"""How well the diagnosis works on simulated players. Run: python -m benchmarks.diagnosis [RUNS] [PART ...]

The parts are tuning, moody, held-out, changes and drills.
"""

import re
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean, median

from engine.coaching.record import Decision
from engine.games import GAMES
from engine.teaching.diagnosis import Diagnosis, diagnose
from tests.support.learners import PLANTED, drilled, guesser, noisy, perfect
from tests.support.people import HELD_OUT, MOODY, TUNING, Cutoff, Person, steady

SLIPS = (0, 0.1, 0.2)
ROUNDS = 30
FIRST_SEED = 1000  # The tests use the seeds below.


def diagnosed(decisions: Sequence[Decision]) -> Diagnosis:
    return diagnose(GAMES[decisions[0].setup.game.key], decisions)


def first(diagnosis: Diagnosis) -> str | None:
    return diagnosis.habits[0].key if diagnosis.habits else None


def share(outcomes: Iterable[bool]) -> str:
    outcomes = list(outcomes)
    return f"{fmean(outcomes):8.1%}" if outcomes else f"{'-':>8}"


def ordinary_rounds(family: Mapping[str, Person], seeds: range) -> None:
    """How often the habit is named, or a sound player accused. Then, of those named, how often each range is true."""
    print(f"{'':24}", *(f"{title:>8}" for title in ("Named", "Price", "Cutoff", "High/low", "ms")))
    for name, person in family.items():
        records = [person.plays(ROUNDS, seed) for seed in seeds]
        began = time.process_time()
        found = [diagnosed(record) for record in records]
        milliseconds = 1000 * (time.process_time() - began) / len(seeds)
        right = [one for one in found if one.habits and (not person.habits or first(one) in person.habits)]
        ranges = _ranges(person, right) if person.habits and right else " " * 26
        print(f"{name:24} {len(right) / len(seeds):8.1%} {ranges} {milliseconds:8.1f}", flush=True)


def _ranges(person: Person, found: Sequence[Diagnosis]) -> str:
    loss = person.loss
    prices = [one.habits[0].loss_range or (0, 0) for one in found]
    cutoffs = [mood.cutoff for mood in person.moods if isinstance(mood, Cutoff)]
    named = [ends for one in found for ends in re.findall(r"(\d\.\d\d)–(\d\.\d\d)", one.label)]
    covered = share(float(low) <= fmean(cutoffs) <= float(high) for low, high in named)
    width = median(high / max(low, 1e-9) for low, high in prices)
    return f"{share(low <= loss <= high for low, high in prices)} {covered} {width:8.1f}"


def changes(seeds: range) -> None:
    """After 40 rounds in one style and 30 in another: is the old one charged, or praise given, or a new named?"""
    cases = {"booth, 0.5 then 0.618": (steady(0.5), steady(0.618)), "booth, 0.5 then 0.85": (steady(0.5), steady(0.85))}
    for game, old, new in (
        ("booth", "0.3 to 0.5", "0.72 to 0.88"),
        ("dice", "eager", "fussy"),
        ("pot", "40% to 60%", "a tenth and a bit"),
    ):
        for later in ("sound", new, old):
            cases[f"{game}, {old} then {later}"] = (HELD_OUT[f"{game}, {old}"], HELD_OUT[f"{game}, {later}"])
    print(f"{'':40}", *(f"{title:>8}" for title in ("Old", "Praised", "New")))
    for name, (before, after) in cases.items():
        records = [(before.plays(40, seed), after.plays(30, seed + len(seeds))) for seed in seeds]
        found = [diagnosed(old + new) for old, new in records]
        halfway = [diagnosed(old + new[: len(new) // 2]) for old, new in records]
        praised = share(bool(last.cured or earlier.cured) for last, earlier in zip(found, halfway, strict=True))
        old_key = before.habits[0] if before.habits else "settles"
        charged = share(first(one) == old_key for one in found)
        renamed = share(first(one) not in (None, old_key) for one in found)
        print(f"{name:40}", charged, praised, renamed, flush=True)


def drills(seeds: range) -> None:
    """How often a planted habit is named first after 40 drill positions, at each rate of slips."""

    def named(key: str, player: Callable[..., str]) -> list[str | None]:
        return [first(diagnosed(drilled(key, player, seed)[1])) for seed in seeds]

    print(f"{'Slips':34}", *(f"{slip:8.0%}" for slip in SLIPS))
    for name, (key, player, truths) in PLANTED.items():
        rates = (share(found in truths for found in named(key, noisy(player, slip))) for slip in SLIPS)
        print(f"{name:34}", *rates, flush=True)
    for game in GAMES:
        players = [*(noisy(perfect, slip) for slip in SLIPS), guesser]
        *accused, guessing = (share(map(bool, named(f"{game}?", player))) for player in players)
        print(f"{game + ', no habit: accused':34}", *accused, "guessing", guessing)


PARTS: dict[str, Callable[[range], None]] = {
    "tuning": lambda seeds: ordinary_rounds(TUNING, seeds),
    "moody": lambda seeds: ordinary_rounds(MOODY, seeds),
    "held-out": lambda seeds: ordinary_rounds(HELD_OUT, seeds),
    "changes": changes,
    "drills": drills,
}


def main(runs: str = "100", *parts: str) -> None:
    for part in parts or PARTS:
        print(f"\n{part}")
        PARTS[part](range(FIRST_SEED, FIRST_SEED + int(runs)))


if __name__ == "__main__":
    main(*sys.argv[1:])
