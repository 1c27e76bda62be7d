"""The CPU time of a move on each database, through the real server. Run as `python -m benchmarks.databases`.

PostgreSQL's own processes count too. It is the tests' cluster, which does not flush to the disk. Linux only.
"""

import asyncio
import tempfile
from pathlib import Path

from benchmarks.load import Browser, processor_seconds
from benchmarks.versus_otree import best_action, to_decision
from tests.support.postgres import Cluster
from tests.support.server import Server

PLAYERS = 16
MOVES_EACH = 40
TURNS = 3


async def play(browser: Browser) -> None:
    page = await browser.request("/play/dice")
    for _ in range(MOVES_EACH):
        page = await to_decision(browser, page)
        page = await browser.submit(page.text, action=best_action(page))
    browser.close()


async def play_together(port: int) -> None:
    await asyncio.gather(*(play(Browser(port)) for _ in range(PLAYERS)))


def milliseconds_a_move(server: Server, *other_processes: int) -> float:
    processes = server.process.pid, *other_processes
    before = sum(map(processor_seconds, processes))
    asyncio.run(play_together(server.port))
    return 1000 * (sum(map(processor_seconds, processes)) - before) / (PLAYERS * MOVES_EACH)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Cluster() as cluster,
        Server(Path(folder, "sqlite")) as on_sqlite,
        Server(Path(folder, "postgresql"), database_url=cluster.new_database()) as on_postgresql,
    ):
        for server in (on_sqlite, on_postgresql):
            asyncio.run(play(Browser(server.port)))  # To warm it up.
        for _ in range(TURNS):
            sqlite = milliseconds_a_move(on_sqlite)
            postgresql = milliseconds_a_move(on_postgresql, cluster.process_id)
            print(f"SQLite {sqlite:.2f} ms, PostgreSQL {postgresql:.2f} ms: {postgresql / sqlite:.2f}×")


if __name__ == "__main__":
    main()
