"""A simulated class on loopback: polling, and deciding about every 5 s. Run as `python -m benchmarks.classroom`."""

import argparse
import asyncio
import random
import re
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from html import unescape

from benchmarks.load import Browser, Reply, Stopwatch, resident_megabytes
from tests.support.server import Server

_POLL = re.compile(r'data-poll hx-get="([^"]*)" hx-trigger="every (\d+)s')


@dataclass
class Log:
    until: float = float("inf")
    moves: Stopwatch = field(default_factory=Stopwatch)
    polls: Stopwatch = field(default_factory=Stopwatch)
    acknowledged: list[float] = field(default_factory=list)
    lags: list[float] = field(default_factory=list)
    errors: Counter[int] = field(default_factory=Counter)

    @property
    def running(self) -> bool:
        return time.perf_counter() < self.until


@dataclass
class LivePage:
    browser: Browser
    html: str
    log: Log

    def take(self, reply: Reply) -> None:
        if reply.status == 200:
            self.html = reply.text
        elif reply.status != 204:
            self.log.errors[reply.status] += 1

    async def poll(self, overtime: float = 0) -> None:
        await asyncio.sleep(2 * random.random())
        while time.perf_counter() < self.log.until + overtime:
            await asyncio.sleep(int(_POLL.findall(self.html)[0][1]))
            asked, began = self.html, time.perf_counter()
            reply = await self.browser.request(unescape(_POLL.findall(asked)[0][0]), htmx=True)
            self.log.polls.since(began)
            if self.html is asked:
                self.take(reply)

    async def play(self) -> None:
        while self.log.running:
            deciding = 'name="action"' in self.html
            await asyncio.sleep(random.uniform(2.5, 7.5) if deciding else random.uniform(0, 0.5))
            if not self.log.running or not (deciding or 'id="start"' in self.html):
                continue
            began, action = time.perf_counter(), random.choice(["bank", "roll"])
            reply = await self.browser.submit(self.html, action=action)
            self.log.moves.since(began)
            if deciding and reply.status == 200 and "already been played" not in reply.text:
                self.log.acknowledged.append(time.perf_counter())
            self.take(reply)


class Projector(LivePage):
    def take(self, reply: Reply) -> None:
        """Each decision's lag runs from its acknowledgement to the first picture that counts it."""
        super().take(reply)
        shown = re.search(r'data-decisions="(\d+)"', self.html)
        newly_shown = self.log.acknowledged[len(self.log.lags) : int(shown[1]) if shown else 0]
        self.log.lags += [time.perf_counter() - moment for moment in newly_shown]


async def seat(port: int, code: str, log: Log) -> LivePage:
    browser = Browser(port)
    return LivePage(
        browser, (await browser.submit((await browser.request("/join")).text, htmx=False, code=code)).text, log
    )


async def run(server: Server, students: int, seconds: int, activity: str) -> bool:
    log, teacher, wall = Log(), Browser(server.port), Browser(server.port)
    control = await teacher.submit((await teacher.request("/teach")).text, htmx=False)
    code, screen = (
        re.findall(r'data-join-code="(\w+)"', control.text)[0],
        re.findall(r"/screen/[\w-]+", control.text)[0],
    )
    began = time.perf_counter()
    phones = await asyncio.gather(*(seat(server.port, code, log) for _ in range(students)))
    print(
        f"{students} students joined at once in {time.perf_counter() - began:.1f} s. {activity.capitalize()}, "
        f"dice, {seconds} s."
    )
    form = await teacher.request(f"{control.path}/start/{activity}/dice")
    desk = LivePage(teacher, (await teacher.submit(form.text, htmx=False, rounds="50", mode="duel")).text, log)
    projector = Projector(wall, (await wall.request(screen)).text, log)
    log.until, peak = time.perf_counter() + seconds, 0.0
    everyone = asyncio.gather(
        desk.poll(), projector.poll(3), *(job() for phone in phones for job in (phone.poll, phone.play))
    )
    while not everyone.done():
        peak = max(peak, resident_megabytes(server.process.pid))
        await asyncio.wait([everyone], timeout=1)
    await everyone
    stored = len((await teacher.request(f"{control.path}/decisions.csv")).text.splitlines()) - 1
    print(f"Moves {log.moves}\nPolls {log.polls}\nErrors: {log.errors.total()} {dict(log.errors) or ''}")
    print(f"Decisions acknowledged {len(log.acknowledged):,}, stored {stored:,}. The server peaked at {peak:.0f} MB.")
    if activity == "play":  # At tables, the projector waits for each round to end.
        print(f"The projector showed {len(log.lags):,} of them, at most {max(log.lags):.2f} s behind.")
    return not log.errors and stored == len(log.acknowledged)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300, choices=range(1, 1001), metavar="1-1000")
    parser.add_argument("--seconds", type=int, default=60, choices=range(10, 601), metavar="10-600")
    parser.add_argument("--activity", default="play", choices=("play", "tables"))
    parser.add_argument("--workers", default="1")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(folder, "--workers", given.workers) as server:
        whole = asyncio.run(run(server, given.students, given.seconds, given.activity))
    sys.exit(0 if whole else "There were errors, or decisions were lost.")


if __name__ == "__main__":
    main()
