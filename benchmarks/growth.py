"""Whether a full database slows anything, and whether memory stays flat. Run as `python -m benchmarks.growth`."""

import asyncio
import re
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.launch import launch_seconds
from benchmarks.load import Browser, Reply, resident_megabytes
from tests.support.server import Server

DECISIONS, OWN_DECISIONS = 1_000_000, 100_000
REPEATS, STUDENTS = 400, 30
GAMES = ("booth", "dice", "pot")
LONG_RUN, STRETCHES = 90_000, 6


async def step(browser: Browser, page: Reply, count: int) -> Reply:
    """Takes the page's moves in turn, which in the pot are its quick bets."""
    actions = re.findall(r'name="(?:action|draft)" value="(\w+)"', page.text) or [""]
    reply = await browser.submit(page.text, action=actions[count % len(actions)])
    assert reply.status == 200, reply.text
    return reply


async def play(browser: Browser, game: str, steps: int) -> None:
    page = await browser.request(f"/play/{game}")
    for count in range(steps):
        page = await step(browser, page, count)


def copy_records(database: Path, copies: int, as_others: bool) -> None:
    """Multiplies what was really played: under new players' ids, or as more of the same player's record."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(
            "CREATE TEMP TABLE copies AS WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < "
            "?) SELECT hex(randomblob(8)) AS tag FROM n",
            [copies],
        )
        for table in ("decisions", "results", "rounds"):
            tagged = {"token", "round_token", "table_key"} | ({"player_id", "owner"} if as_others else set())
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})") if row[1] != "id"]
            values = ", ".join(f"tag || {name}" if name in tagged else name for name in columns)
            connection.execute(
                f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} FROM copies CROSS JOIN {table} "
                "WHERE id <= (SELECT 20000)"
            )
        if not as_others:
            connection.execute("UPDATE scores SET decisions = decisions * ?", [copies + 1])


def decision_count(database: Path) -> int:
    with closing(sqlite3.connect(database)) as connection:
        return int(connection.execute("SELECT count(*) FROM decisions").fetchone()[0])


class Probe:
    """A solo player and a class of 30 on one server."""

    async def seat(self, port: int) -> None:
        self.solo, self.teacher, self.phones = Browser(port), Browser(port), [Browser(port) for _ in range(STUDENTS)]
        self.page = await self.solo.request("/play/dice")
        control = await self.teacher.submit((await self.teacher.request("/teach")).text, htmx=False)
        self.control, self.screen = control.path, re.findall(r"/screen/[\w-]+", control.text)[0]
        await self.teacher.submit(
            (await self.teacher.request(f"{control.path}/start/play/dice")).text, False, rounds="50"
        )
        code = re.findall(r'data-join-code="(\w+)"', control.text)[0]
        self.pages = [
            await phone.submit((await phone.request("/join")).text, False, code=code) for phone in self.phones
        ]
        self.times: dict[str, list[float]] = {"solo move": [], "class move": [], "projector": [], "teacher's page": []}

    async def measure(self, count: int) -> None:
        marks, index = [time.perf_counter()], count % STUDENTS
        self.page = await step(self.solo, self.page, count)
        marks.append(time.perf_counter())
        self.pages[index] = await step(self.phones[index], self.pages[index], count // STUDENTS)
        marks.append(time.perf_counter())
        for path in (self.screen, self.control):
            await self.teacher.request(path)
            marks.append(time.perf_counter())
        for times, began, ended in zip(self.times.values(), marks, marks[1:], strict=False):
            times.append(ended - began)


async def fill(server: Server) -> None:
    database, player = server.data_dir / "oddsmith.sqlite3", Browser(server.port)
    for game in GAMES:
        await play(player, game, 1500)
    played = decision_count(database)
    copy_records(database, OWN_DECISIONS // played, as_others=False)
    for path in ("/progress", "/review/dice"):
        times = []
        for _ in range(9):
            began = time.perf_counter()
            assert (await player.request(path)).status == 200
            times.append(time.perf_counter() - began)
        print(
            f"{path} with {decision_count(database):,} own decisions: first {times[0]:.3f} s, median "
            f"{statistics.median(times):.3f} s"
        )
    while decision_count(database) < DECISIONS:
        copy_records(database, 5, as_others=True)


async def compare(empty: Server, full: Server) -> None:
    probes = Probe(), Probe()
    for probe, server in zip(probes, (empty, full), strict=True):
        await probe.seat(server.port)
    for count in range(REPEATS):  # In turn, so that a slow spell of the machine falls on both.
        for probe in probes:
            await probe.measure(count)
    print(f"Medians with none, and with {decision_count(full.data_dir / 'oddsmith.sqlite3'):,} stored decisions:")
    for name in probes[0].times:
        without, with_them = (1000 * statistics.median(probe.times[name]) for probe in probes)
        print(f"  {name:15} {without:5.2f} ms {with_them:5.2f} ms  ratio {with_them / without:.2f}")


async def long_run(server: Server) -> None:
    sizes = []
    for _ in range(STRETCHES):
        for visitor in range(LONG_RUN // STRETCHES // 10):
            rules = (
                f"booth?players={2 + visitor % 9}",
                f"dice?sides={2 + visitor % 99}",
                f"pot?target={21 + visitor % 80}",
            )
            browser = Browser(server.port)
            await play(browser, rules[visitor % 3], 10)
            browser.close()
        sizes.append(f"{resident_megabytes(server.process.pid):.0f}")
    print(f"Memory after each sixth of {LONG_RUN:,} steps by new players under many rules: {', '.join(sizes)} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "a")) as empty, Server(Path(folder, "b")) as full:
        asyncio.run(fill(full))
        without, with_them = (statistics.median(launch_seconds(server) for _ in range(5)) for server in (empty, full))
        print(f"From launch to the first game page: {without:.2f} s, and {with_them:.2f} s with the full database")
        asyncio.run(compare(empty, full))
        asyncio.run(long_run(full))


if __name__ == "__main__":
    main()
