"""How long slow work takes, and whether another class feels it. Run as `python -m benchmarks.slow_work`."""

import asyncio
import re
import sqlite3
import tempfile
import time
from collections.abc import Awaitable
from contextlib import closing
from itertools import count
from pathlib import Path

from benchmarks.growth import GAMES, STUDENTS, Probe, copy_records, decision_count, step
from benchmarks.load import Browser, Stopwatch, resident_megabytes
from tests.support.server import Server

DECISIONS = 200_000
STEPS_IN_A_GAME = 8
LONG_SIMULATION = "/lab/pot/simulate?opponents=minimum&seat1=minimum&rounds=30"
SECONDS_BETWEEN_MOVES = 0.05
AFTERMATH_SECONDS = 2
"""Moves are timed for so much longer, as the file is rebuilt once the last row of a deletion has gone."""


async def large_class(teacher: Browser, database: Path) -> str:
    """It plays a little of each game, which is then multiplied. Returns the path of its control page."""
    control = await teacher.submit((await teacher.request("/teach")).text, htmx=False)
    code = re.findall(r'data-join-code="(\w+)"', control.text)[0]
    phones = [Browser(teacher.port) for _ in range(STUDENTS)]
    seats = [await phone.submit((await phone.request("/join")).text, htmx=False, code=code) for phone in phones]
    for game in GAMES:
        await teacher.submit((await teacher.request(f"{control.path}/start/play/{game}")).text, False, rounds="50")
        for phone, seat in zip(phones, seats, strict=True):
            page = await phone.request(seat.path)
            for number in range(STEPS_IN_A_GAME):
                page = await step(phone, page, number)
    copy_records(database, DECISIONS // decision_count(database), as_others=False)
    return control.path


async def export(teacher: Browser, control: str) -> str:
    rows = (await teacher.request(f"{control}/decisions.csv")).text.count("\n") - 1
    assert rows >= DECISIONS, rows
    return f"Exporting {rows:,} decisions"


async def delete(teacher: Browser, control: str, database: Path) -> str:
    began = time.perf_counter()
    reply = await teacher.submit((await teacher.request(f"{control}/delete")).text, htmx=False)
    assert "is deleted" in reply.text, reply.text
    told = time.perf_counter() - began
    with closing(sqlite3.connect(database)) as connection:
        while connection.execute("SELECT id FROM erasures").fetchall():
            await asyncio.sleep(0.1)
    return f"Erasing that class, which was gone in {told:.2f} s"


async def simulate(port: int) -> str:
    replies = await asyncio.gather(*(Browser(port).request(LONG_SIMULATION) for _ in range(STUDENTS)))
    assert {reply.status for reply in replies} == {200}
    return f"{STUDENTS} long simulations at once"


async def beside(others: Probe, work: Awaitable[str]) -> None:
    """Prints the time of the work, and of the other class's moves meanwhile."""
    moves = Stopwatch()
    done = asyncio.Event()

    async def keep_moving() -> None:
        for number in count():
            seat = number % STUDENTS
            sent = time.perf_counter()
            others.pages[seat] = await step(others.phones[seat], others.pages[seat], number // STUDENTS)
            moves.since(sent)
            if done.is_set():
                return
            await asyncio.sleep(SECONDS_BETWEEN_MOVES)

    moving = asyncio.create_task(keep_moving())
    began = time.perf_counter()
    label = await work
    seconds = time.perf_counter() - began
    await asyncio.sleep(AFTERMATH_SECONDS)
    done.set()
    await moving
    print(f"{label}: {seconds:.1f} s\n  Another class's moves, {moves}, slowest {1000 * max(moves.seconds):.0f} ms")


async def run(server: Server) -> None:
    database = server.data_dir / "oddsmith.sqlite3"
    teacher = Browser(server.port)
    control = await large_class(teacher, database)
    others = Probe()
    await others.seat(server.port)
    await beside(others, export(teacher, control))
    await beside(others, delete(teacher, control, database))
    await beside(others, simulate(server.port))
    print(f"Memory at the end: {resident_megabytes(server.process.pid):.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        asyncio.run(run(server))


if __name__ == "__main__":
    main()
