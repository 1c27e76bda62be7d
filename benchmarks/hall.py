"""A lecture hall on loopback, through joining and every activity. Run as `python -m benchmarks.hall`."""

import argparse
import asyncio
import gc
import random
import re
import resource
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial

import uvloop

from benchmarks.hall_pages import TRY_AGAIN, LivePage, Log, token_in
from benchmarks.load import Browser, Stopwatch, occupied_megabytes, processor_seconds, resident_megabytes
from benchmarks.tournament import bank_rule, bet_table, cutoffs
from engine.games import GAMES
from tests.support.postgres import Cluster
from tests.support.server import Server

LONGEST_WAIT = 30
JOINING_SECONDS = 20
ANSWERING_SECONDS = 5
OVERLOAD_SECONDS = 6
MOST_IN_FLIGHT = 4500
PHONES_HOST = "127.0.0.2"
"""It is loopback too, but only a server that listens on every interface answers there."""
BOARD = 'class="board'
PLAN = {
    "note": {"title": "Welcome", "question": "What is a fair price?"},
    "lab": {"title": "Luck", "address": "/lab/dice/simulate"},
    "lesson": {"game": "dice", "fields_for": "dice", "page": GAMES["dice"].lesson[1].slug},
}
TOURNAMENTS = {
    "booth": ({}, partial(cutoffs, 2)),
    "dice": ({"mode": "duel", "sides": "100", "rolls": "5"}, partial(bank_rule, 100, 5)),
    "pot": ({}, partial(bet_table, 100)),
}


class Hall:
    """Each phase prints its rows. The processor time of a database server's `other_processes` counts too."""

    def __init__(self, server: Server, seconds: int, *other_processes: int) -> None:
        self.port = server.port
        self.pid = server.process.pid
        self.other_processes = other_processes
        self.seconds = seconds
        self.log = Log()
        self.teacher = Browser(self.port)
        self.phones: list[LivePage] = []
        self.started = 0
        self.most_occupied = 0.0
        self.most_resident = 0.0
        self.chores = [asyncio.create_task(self._weigh())]

    async def let_phones_join(self) -> None:
        desk = await self.teacher.request("/desk")
        await self.teacher.request("/desk/let-phones-join", token_in(desk.text))

    async def join(self, students: int) -> None:
        """Each arrives at a random moment, and tries again if the server is busy."""
        control = await self.teacher.submit((await self.teacher.request("/teach")).text, htmx=False)
        self.control = control.path
        self.token = token_in(control.text)
        self.desk = self._open(self.teacher, control.text)
        wall = Browser(self.port)
        self._open(wall, (await wall.request(re.findall(r"/screen/[\w-]+", control.text)[0])).text)
        code = re.findall(r'data-join-code="(\w+)"', control.text)[0]

        async def seat(number: int) -> None:
            await asyncio.sleep(random.uniform(0, JOINING_SECONDS))
            browser = Browser(self.port, host=PHONES_HOST)
            page = await browser.request("/join")
            while "data-name" not in page.text:
                if page.status == 200:
                    page = await browser.submit(page.text, htmx=False, code=code, name=f"Student {number}")
                else:
                    self.log.errors[TRY_AGAIN] += 1
                    page = await browser.request("/join")
            self.phones.append(self._open(browser, page.text))

        began = time.perf_counter()
        await asyncio.wait_for(asyncio.gather(*map(seat, range(students))), 4 * LONGEST_WAIT)
        row(f"{students:,} join, arriving over {JOINING_SECONDS} s", f"{time.perf_counter() - began:.1f} s")
        await asyncio.sleep(3)

    async def idle(self) -> None:
        seconds = min(15, self.seconds)
        before = self._processor_seconds()
        await asyncio.sleep(seconds)
        row("Idle", f"{(self._processor_seconds() - before) / seconds:.3f} of a core")

    async def rounds(self, activity: str) -> None:
        await self._start(activity, f"/start/{activity}/dice", mode="duel", rounds="50")
        await self._moves(activity, self._play(self.seconds))
        await self._reveal(activity, BOARD)

    async def ask(self) -> None:
        await self._start("ask", "/start/ask/dice")
        await self._answer_and_reveal("ask", dict)

    async def question(self) -> None:
        await self._start("question", "/question", question_kind="number", prompt="How many?", answer="50")
        await self._answer_and_reveal("question", lambda: {"reply": str(random.randrange(100))})

    async def plan(self) -> None:
        """The activities that only a plan has."""
        plan = await self.teacher.request(f"{self.control}/plan/copy", self.token)
        key = plan.path.rpartition("/")[2]
        for number, (activity, fields) in enumerate(PLAN.items(), 1):
            form = self.token | fields | {"minutes": "1", "was": ""}
            await self.teacher.request(f"{plan.path}/step/{number}?type={activity}", form)
        await self.teacher.request(f"{self.control}/plan", self.token | {"plan": key})
        await asyncio.sleep(5)
        for number, activity in enumerate(PLAN, 1):
            sign = "" if activity == "lesson" else "Look at the big screen"
            await self._start(activity, "/plan/start", sign, in_plan=key, plan_step=str(number))
        await self._answer_and_reveal("lesson", lambda: {"answer": "1"})

    async def tournament(self) -> None:
        for game, (rules, entry) in TOURNAMENTS.items():
            await self._start(f"tournament, {game}", f"/start/tournament/{game}", **rules)
            typed = partial(lambda entry: {"text": entry(random.Random())}, entry)
            await self._answer_and_reveal(f"tournament, {game}", typed, 'class="placings"')

    async def overload(self) -> None:
        """Moves come at three times the rate that it can serve, whether or not the last has been answered."""
        await self._start("overload", "/start/play/dice", rounds="50")
        capacity = await self._capacity()
        errors = self.log.errors.copy()
        spare: list[Browser] = []
        in_flight: set[asyncio.Task[None]] = set()

        async def press(phone: LivePage) -> None:
            browser = spare.pop() if spare else phone.browser.another_line()
            browser.cookies = phone.browser.cookies
            await phone.move(browser)
            spare.append(browser)

        began = time.perf_counter()
        answered = self.log.answered
        sent = 0
        while (elapsed := time.perf_counter() - began) < OVERLOAD_SECONDS:
            while sent < 3 * capacity * elapsed and len(in_flight) < MOST_IN_FLIGHT:
                task = asyncio.create_task(press(self.phones[sent % len(self.phones)]))
                in_flight.add(task)
                task.add_done_callback(in_flight.discard)
                sent += 1
            await asyncio.sleep(0.02)
        ended = time.perf_counter()
        served = (self.log.answered - answered) / OVERLOAD_SECONDS
        await asyncio.gather(self._play(10), *in_flight)
        refused = self.log.errors - errors
        row("Overload", f"{sent / OVERLOAD_SECONDS:,.0f} moves/s sent, where it can serve {capacity:,.0f}")
        row("Overload: served meanwhile", f"{served:,.0f} moves/s")
        row("Overload: refusals", str(dict(refused) or 0))
        row("Overload: back to normal after", f"{max(0, self.log.troubled_at - ended):.1f} s")
        self.log.errors[TRY_AGAIN] = errors[TRY_AGAIN]

    async def is_whole(self) -> bool:
        stored = len((await self.teacher.request(f"{self.control}/decisions.csv")).text.splitlines()) - 1
        row("Decisions", f"{self.log.acknowledged:,} acknowledged, {stored:,} stored")
        row("Errors, but for the overload's try again", str(dict(+self.log.errors) or 0))
        row(
            "Memory, at its peak",
            f"{self.most_occupied:.0f} MB, or {self.most_resident:.0f} MB with shared pages in each",
        )
        for chore in filter(asyncio.Task.done, self.chores):
            chore.result()
        return not self.log.errors.total() and stored == self.log.acknowledged

    def _open(self, browser: Browser, html: str) -> LivePage:
        page = LivePage(browser, html, self.log)
        self.chores.append(asyncio.create_task(page.keep_up()))
        return page

    def _processor_seconds(self) -> float:
        return sum(map(processor_seconds, (self.pid, *self.other_processes)))

    async def _weigh(self) -> None:
        while True:
            self.most_occupied = max(self.most_occupied, await asyncio.to_thread(occupied_megabytes, self.pid))
            self.most_resident = max(self.most_resident, resident_megabytes(self.pid))
            await asyncio.sleep(5)  # Weighing takes processor time from the server.

    async def _command(self, label: str, path: str, form: dict[str, str], sign: str) -> None:
        """Times it until every phone's page has the sign."""
        began = time.perf_counter()
        await self.desk.step(self.teacher, self.teacher.request(self.control + path, self.token | form, htmx=True))
        waiting = self.phones
        while waiting := [phone for phone in waiting if phone.changed_at < began or sign not in phone.html]:
            if time.perf_counter() > began + LONGEST_WAIT:
                self.log.errors[f"missed {label}"] += len(waiting)
                break
            await asyncio.sleep(0.1)
        row(f"{label}, until all have it", f"{max(phone.changed_at for phone in self.phones) - began:.2f} s")

    async def _start(self, name: str, path: str, sign: str = "", /, **form: str) -> None:
        form["after"] = str(self.started)
        self.started += 1
        await self._command(f"Start {name}", path, form, sign or f"at={self.started}.0.open")

    async def _reveal(self, name: str, sign: str) -> None:
        await self._command(f"Reveal {name}", "", {"command": "reveal", "at": f"{self.started}.0.open"}, sign)

    async def _answer_and_reveal(self, name: str, typed: Callable[[], dict[str, str]], sign: str = BOARD) -> None:
        async def answer(phone: LivePage) -> None:
            await asyncio.sleep(random.uniform(0, ANSWERING_SECONDS))
            await phone.move(**typed())

        await self._moves(name, asyncio.gather(*map(answer, self.phones)))
        await self._reveal(name, sign)

    async def _play(self, seconds: float) -> None:
        await asyncio.gather(*(phone.play(time.perf_counter() + seconds) for phone in self.phones))

    async def _moves(self, name: str, moving: Awaitable[object]) -> None:
        self.log.moves = Stopwatch()
        began = time.perf_counter()
        before = self._processor_seconds()
        polls = self.log.polls
        await moving
        load = (self._processor_seconds() - before) / (time.perf_counter() - began)
        row(f"Moves in {name}", f"{self.log.moves}, with {self.log.polls - polls:,} polls, on {load:.2f} of a core")

    async def _capacity(self) -> float:
        """Moves a second, when every phone sends its next as soon as it can."""
        self.log.moves = Stopwatch()
        began = time.perf_counter()

        async def hurry(phone: LivePage) -> None:
            while time.perf_counter() < began + 2 and '<form method="post"' in phone.html:
                await phone.move()

        await asyncio.gather(*map(hurry, self.phones))
        return len(self.log.moves.seconds) / (time.perf_counter() - began)


PHASES: dict[str, Callable[[Hall], Awaitable[None]]] = {
    "idle": Hall.idle,
    "play": partial(Hall.rounds, activity="play"),
    "tables": partial(Hall.rounds, activity="tables"),
    "ask": Hall.ask,
    "question": Hall.question,
    "plan": Hall.plan,
    "tournament": Hall.tournament,
    "overload": Hall.overload,
}


def row(label: str, figure: str) -> None:
    print(f"{label:<48}{figure}", flush=True)


async def run(server: Server, given: argparse.Namespace, cluster: Cluster | None) -> bool:
    hall = Hall(server, given.seconds, *([cluster.process_id] if cluster else []))
    if "--lan" not in server.command:
        await hall.let_phones_join()
    await hall.join(given.students)
    for phase in given.only:
        await PHASES[phase](hall)
    row("The simulated phones' processor time", f"{time.process_time():.0f} s")
    return await hall.is_whole()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000, choices=range(1, 1001), metavar="1-1000")
    parser.add_argument("--seconds", type=int, default=30, choices=range(5, 601), metavar="5-600", help="of each game")
    parser.add_argument("--workers", help="the server's own default, unless given")
    parser.add_argument("--lan", action="store_true", help="in place of the button that lets phones join")
    parser.add_argument("--postgresql", action="store_true", help="on a throwaway cluster, and with --lan")
    parser.add_argument("--only", nargs="+", default=list(PHASES), choices=PHASES, metavar="PHASE", help="%(choices)s")
    given = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16_384), most_files))
    gc.disable()  # A collection would pause every phone, and count against the server.
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        cluster = stack.enter_context(Cluster()) if given.postgresql else None
        settings = {"database_url": cluster.new_database()} if cluster else {}
        flags = ["--workers", given.workers] if given.workers else []
        flags += ["--lan"] if given.lan or given.postgresql else []
        whole = uvloop.run(run(stack.enter_context(Server(folder, *flags, **settings)), given, cluster))
    sys.exit(0 if whole else "There were errors, or decisions were lost.")


if __name__ == "__main__":
    main()
