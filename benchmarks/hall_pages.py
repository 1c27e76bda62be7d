"""Live pages for the lecture hall. They watch, poll and back off as static/live.js does."""

import asyncio
import json
import random
import re
import time
from collections import Counter
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field
from html import unescape
from typing import Any
from urllib.parse import urlencode

from benchmarks.load import Browser, Reply, Stopwatch

POLL_PATIENCE = 4
WATCH_PATIENCE = 25
MOVE_PATIENCE = 15
LONGEST_REST = 8
NO_REPLY = Reply(0, "", "")
TRY_AGAIN = "try again"
POLL = re.compile(r'data-poll hx-get="([^"]*)" hx-trigger="every (\d+)s')
_CHOICE = re.compile(r'<button[^>]* name="(action|reply|answer)" value="([^"]*)"')
_NOT_COUNTED = ("already been played", "not counted")


def token_in(page: str) -> dict[str, str]:
    return {"csrf_token": re.findall(r'name="csrf_token" value="([^"]*)"', page)[0]}


@dataclass
class Log:
    """`troubled_at` is the last time that a move came back refused or slow."""

    moves: Stopwatch = field(default_factory=Stopwatch)
    errors: Counter[str] = field(default_factory=Counter)
    polls: int = 0
    answered: int = 0
    acknowledged: int = 0
    troubled_at: float = 0.0

    async def reply_to(self, browser: Browser, request: Awaitable[Reply], patience: float) -> Reply:
        try:
            async with asyncio.timeout(patience):
                reply = await request
        except (OSError, asyncio.IncompleteReadError) as error:
            browser.close()
            self.errors[type(error).__name__] += 1
            return NO_REPLY
        if reply.status >= 400:
            self.errors[TRY_AGAIN if TRY_AGAIN in reply.text.lower() else str(reply.status)] += 1
        return reply


class LivePage:
    def __init__(self, browser: Browser, html: str, log: Log) -> None:
        self.browser = browser
        self.html = html
        self.changed_at = 0.0
        self._log = log
        self._terms: dict[str, Any] = {}
        self._trusted_until = 0.0
        self._heard: dict[str, int] = {}
        self._watch: asyncio.Task[None] | None = None
        self._news = asyncio.Event()
        self._steps_under_way = 0

    async def keep_up(self) -> None:
        second_line = self.browser.another_line()
        failures = 0
        while True:
            await self._until_poll_is_due()
            asked = self.html
            self._log.polls += 1
            line = second_line if self._steps_under_way else self.browser
            request = line.request(unescape(self._poll()[1]), htmx=True)
            reply = await self._log.reply_to(line, request, POLL_PATIENCE)
            if self.html is asked and not self._steps_under_way:
                self._take(reply)
            failures = 0 if 0 < reply.status < 429 else failures + 1
            if failures > 1:
                await asyncio.sleep(random.uniform(0, min(LONGEST_REST, 0.5 * 2**failures)))

    async def send(self, browser: Browser | None = None, /, **fields: str) -> Reply:
        """The page's first form."""
        browser = browser or self.browser
        return await self.step(browser, browser.submit(self.html, True, **fields))

    async def step(self, browser: Browser, request: Awaitable[Reply]) -> Reply:
        self._steps_under_way += 1
        reply = await self._log.reply_to(browser, request, MOVE_PATIENCE)
        self._steps_under_way -= 1
        self._take(reply)
        return reply

    async def move(self, browser: Browser | None = None, /, **typed: str) -> None:
        """Presses any of the page's choices, or else sends what is typed."""
        if '<form method="post"' not in self.html:
            return
        choices = _CHOICE.findall(self.html)
        fields = dict([random.choice(choices)]) if choices else typed
        began = time.perf_counter()
        reply = await self.send(browser, **fields)
        self._log.moves.since(began)
        self._log.answered += reply.status == 200
        if reply.status != 200 or time.perf_counter() - began > 0.5:
            self._log.troubled_at = time.perf_counter()
        if "action" in fields and reply.status == 200 and not any(words in reply.text for words in _NOT_COUNTED):
            self._log.acknowledged += 1

    async def play(self, until: float) -> None:
        """A decision about every 5 s, and a second or two to begin each round."""
        await asyncio.sleep(random.uniform(0, 3))
        while time.perf_counter() < until:
            await self.move()
            thought = random.uniform(2.5, 7.5) if 'name="action"' in self.html else random.uniform(1, 3)
            await asyncio.sleep(min(thought, until - time.perf_counter()))

    def _poll(self) -> re.Match[str]:
        found = POLL.match(self.html, self.html.rfind("data-poll hx-get"))
        if found is None:
            raise ValueError(f"The page has stopped polling: {self.html[:200]}")
        return found

    @property
    def _behind(self) -> bool:
        return any(self._heard.get(subject, 0) > stamp for subject, stamp in self._terms.get("stamps", {}).items())

    async def _until_poll_is_due(self) -> None:
        tick = time.perf_counter() + int(self._poll()[2]) * (1 if self._terms else random.random())
        while not self._behind or self._steps_under_way:
            left = max(tick, self._trusted_until) - time.perf_counter()
            if left <= 0:
                return
            self._news.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self._news.wait()

    def _take(self, reply: Reply) -> None:
        self._trusted_until = 0
        if reply.status == 200:
            self.html = reply.text
            self.changed_at = time.perf_counter()
        if reply.status in (200, 204) and "x-watch" in reply.headers:
            self._terms = json.loads(reply.headers["x-watch"])
            self._trusted_until = time.perf_counter() + self._terms["seconds"]
            self._watch = self._watch or asyncio.create_task(self._keep_watch())
        self._news.set()

    async def _keep_watch(self) -> None:
        line = self.browser.another_line()
        while True:
            known = {
                subject: max(stamp, self._heard.get(subject, 0)) for subject, stamp in self._terms["stamps"].items()
            }
            address = f"{self._terms['url']}?{urlencode(known | {'student': self._terms['student']})}"
            reply = await self._log.reply_to(line, line.request(address), WATCH_PATIENCE)
            self._news.set()
            if reply.status != 200:
                self._watch = None
                self._trusted_until = 0
                return
            self._heard |= json.loads(reply.text)
