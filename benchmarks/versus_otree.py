"""Oddsmith beside oTree, on loopback, in one run. Run as `python -m benchmarks.versus_otree`.

Both play six rolls of a die by the best rule. A decision is the move, stored, and the next position received. For
Oddsmith that includes the coaching, and a second request whenever a new round must be started.
"""

import argparse
import asyncio
import json
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.load import Browser, Reply, Stopwatch
from tests.support.server import ROOT, Server

OTREE = "otree==6.0.15"
FLAT_OUT_PLAYERS, FLAT_OUT_SECONDS = 24, 4
STUDENTS, CLASS_SECONDS = 300, 20
BANK_FROM = {5: 6, 4: 5, 3: 5, 2: 5, 1: 4}  # By the rolls left.
_POSITION = re.compile(r"The die shows (\d)\.(?:</span>)?\s*(\d) rolls? left")


@dataclass(frozen=True)
class Site:
    """`door(players)` makes room for that many, and gives the address at which each of them starts."""

    port: int
    door: Callable[[int], str]
    send: Callable[[Browser, Reply, str], Awaitable[Reply]]


def best_action(page: Reply) -> str:
    position = _POSITION.search(page.text)
    if page.status != 200 or position is None:
        raise RuntimeError(f"No position came back, but status {page.status}: {page.text[:300]}")
    return "bank" if int(position[1]) >= BANK_FROM[int(position[2])] else "roll"


async def to_decision(browser: Browser, page: Reply) -> Reply:
    return await browser.submit(page.text) if 'id="start"' in page.text else page


async def play(site: Site, players: int, seconds: int, thinks: float) -> Stopwatch:
    door, browsers, watch = site.door(players), [Browser(site.port) for _ in range(players)], Stopwatch()
    pages = [await to_decision(browser, await browser.request(door)) for browser in browsers]
    until = time.perf_counter() + seconds

    async def one(browser: Browser, page: Reply) -> None:
        await asyncio.sleep(random.uniform(0, thinks))
        while (began := time.perf_counter()) < until:
            page = await to_decision(browser, await site.send(browser, page, best_action(page)))
            if thinks or time.perf_counter() < until:
                watch.since(began)
            if thinks:
                await asyncio.sleep(random.uniform(0.5, 1.5) * thinks)
        browser.close()

    await asyncio.gather(*map(one, browsers, pages))
    return watch


@contextmanager
def oddsmith(workers: int, checkout: Path = ROOT) -> Iterator[Site]:
    command = (sys.executable, checkout / "app.py")
    with tempfile.TemporaryDirectory() as folder, Server(folder, "--workers", str(workers), command=command) as server:
        yield Site(
            server.port, lambda _: "/play/dice", lambda browser, page, action: browser.submit(page.text, action=action)
        )


@contextmanager
def otree(environment: Path) -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).with_name("peer"), folder, dirs_exist_ok=True)
        Path(folder, "_static").mkdir()
        server = Server(folder)
        server.command = [environment / "bin/otree", "prodserver", f"127.0.0.1:{server.port}"]
        server.environment = {"PATH": f"{environment / 'bin'}{os.pathsep}{os.defpath}", "OTREE_PRODUCTION": "1"}

        def door(players: int) -> str:
            wanted = json.dumps({"session_config_name": "dice", "num_participants": players}).encode()
            with urllib.request.urlopen(f"{server.url}/api/sessions", wanted) as reply:
                return str(urlsplit(json.load(reply)["session_wide_url"]).path)

        with server:
            yield Site(server.port, door, lambda browser, page, action: browser.request(page.path, {"action": action}))


def compare(sites: dict[str, Site], spells: int) -> dict[str, float]:
    """Prints the figures, and returns each site's decisions/s.

    The peer comes first. The sites take turns, so that a slow spell of the machine falls on all of them.
    """
    rates: dict[str, list[float]] = {name: [] for name in sites}
    for _ in range(1 + spells):
        for name, site in sites.items():
            watch = asyncio.run(play(site, FLAT_OUT_PLAYERS, FLAT_OUT_SECONDS, 0))
            rates[name].append(len(watch.seconds) / FLAT_OUT_SECONDS)
    figures = []
    for name, site in sites.items():
        warm, watch = rates[name][1:], asyncio.run(play(site, STUDENTS, CLASS_SECONDS, 5))
        figures.append((statistics.fmean(warm), watch.percentile(0.95)))
        (peer_rate, peer_p95), (rate, p95) = figures[0], figures[-1]
        print(f"{name}\n  Flat out: {rate:.0f} decisions/s (runs from {min(warm):.0f} to {max(warm):.0f})")
        print(f"  {STUDENTS} students, decisions {watch}", flush=True)
        if len(figures) > 1:
            print(f"  {rate / peer_rate:.1f} times the peer's decisions/s, and 1/{peer_p95 / p95:.0f} of its p95")
    return {name: rate for name, (rate, _) in zip(sites, figures, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--otree", type=Path, metavar="VENV", help=f"an environment that already has {OTREE}")
    parser.add_argument("--beside", type=Path, metavar="PATH", help="another checkout to measure in the same run")
    parser.add_argument("--spells", type=int, default=8, help="turns for each site; more steady the figures")
    given = parser.parse_args()
    if given.spells < 1:
        parser.error("--spells must be at least 1.")
    if given.beside and not (given.beside / "app.py").is_file():
        parser.error(f"--beside needs a checkout of Oddsmith, but {given.beside} has no app.py.")
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        environment = given.otree or Path(folder)
        if not given.otree:
            subprocess.run([sys.executable, "-m", "venv", environment], check=True)
            subprocess.run([environment / "bin/pip", "install", "--quiet", OTREE], check=True)
        sites = {OTREE: running.enter_context(otree(environment.absolute()))}
        counterparts = {}
        for workers in sorted({1, os.cpu_count() or 1}):
            ours = f"Oddsmith, --workers {workers}"
            sites[ours] = running.enter_context(oddsmith(workers))
            if given.beside:
                counterparts[ours] = f"{given.beside}, --workers {workers}"
                sites[counterparts[ours]] = running.enter_context(oddsmith(workers, given.beside.absolute()))
        rates = compare(sites, given.spells)
    for ours, other in counterparts.items():
        print(f"{ours}: {rates[ours] / rates[other] - 1:+.0%} decisions/s against {given.beside}")


if __name__ == "__main__":
    main()
