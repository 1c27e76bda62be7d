"""From launch to the first game page. Run as `python -m benchmarks.launch [PATH OF AN INSTALLED oddsmith]`."""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial

from benchmarks.load import Browser
from benchmarks.timing import timed
from tests.support.server import Server

RUNS = 9


def launch_seconds(server: Server) -> float:
    if server.process:
        server.kill()
    began = time.perf_counter()
    server.start()
    assert asyncio.run(Browser(server.port).request("/play/pot")).status == 200
    return time.perf_counter() - began


def main() -> None:
    bare_imports = partial(
        subprocess.run, [sys.executable, "-c", "import flask, granian, numpy, sqlalchemy"], check=True
    )
    runs = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            server = Server(folder, command=sys.argv[1:]) if sys.argv[1:] else Server(folder)
            try:
                runs.append((timed(bare_imports)[1], launch_seconds(server), launch_seconds(server)))
            finally:
                server.kill()
    floor = statistics.median(run[0] for run in runs)
    for name, times in zip(
        ("Importing the libraries", "The very first launch", "A later launch"), zip(*runs, strict=True), strict=True
    ):
        middle = statistics.median(times)
        print(f"{name:24} median {middle:.2f} s, slowest {max(times):.2f} s, {middle / floor:.1f} times the imports")


if __name__ == "__main__":
    main()
