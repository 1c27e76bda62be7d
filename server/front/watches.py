"""Holds each live page's watch until something that it shows has changed. One look at the database serves them all."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qsl

from server.front.wsgi import Receive, Reply
from server.storage.database import Database
from server.storage.presence import note_present
from server.storage.signals import forget_old_signals, signals_since
from server.web.errors import DATABASE_ERRORS
from server.web.watching import LONGEST_TRUST, STUDENT

HOLD_SECONDS = 20
LOOK_EVERY = 0.1
NOTE_PRESENCE_EVERY = 5
LATE_BY_AT_MOST = 10
"""On PostgreSQL a signal may be seen so long after a later one: a slow transaction, or another server's clock."""
LATE_ON_SQLITE = 0.2
MOST_SUBJECTS = 8

_WORD = re.compile(r"[\w-]{1,64}", re.ASCII)
_STAMP = re.compile(r"\d{1,16}", re.ASCII)
_HEADERS = [("Content-Type", "application/json"), ("Cache-Control", "no-store"), ("X-Oddsmith", "1")]


class Watches:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._stamps: dict[str, int] = {}
        self._held: defaultdict[str, set[asyncio.Timeout]] = defaultdict(set)
        self._students: Counter[str] = Counter()
        self._chores: list[asyncio.Task[None]] = []

    async def hold(self, query: str, receive: Receive) -> Reply:
        """The query has the stamp that the page knows for each subject. The reply has any that are newer."""
        asked = {name: text for name, text in parse_qsl(query)[:MOST_SUBJECTS] if _WORD.fullmatch(name + text)}
        student = asked.pop(STUDENT, "")
        known = {subject: int(stamp) for subject, stamp in asked.items() if _STAMP.fullmatch(stamp)}
        if known and not self._newer(known):
            await self._wait(known, student, receive)
        return Reply(200, _HEADERS, json.dumps(self._newer(known)).encode())

    def _newer(self, known: Mapping[str, int]) -> dict[str, int]:
        return {subject: self._stamps[subject] for subject in known if self._stamps.get(subject, 0) > known[subject]}

    async def _wait(self, known: Mapping[str, int], student: str, receive: Receive) -> None:
        """Until the phone leaves or the hold runs out, which a change makes it do at once."""
        hold = asyncio.timeout(HOLD_SECONDS)
        for subject in known:
            self._held[subject].add(hold)
        self._students[student] += 1
        self._chores = self._chores or [asyncio.create_task(self._look()), asyncio.create_task(self._note_presence())]
        try:
            with suppress(TimeoutError):
                async with hold:
                    await _disconnection(receive)
        finally:
            self._students[student] -= 1
            for subject in known:
                self._held[subject].discard(hold)
                if not self._held[subject]:
                    del self._held[subject]

    async def _look(self) -> None:
        latest = 0.0
        while True:
            if self._held:
                with suppress(*DATABASE_ERRORS):
                    now = time.time()
                    signals = await self._signals_after(max(min(latest, now), now - LONGEST_TRUST))
                    self._hear(signals)
                    latest = max(signals.values(), default=0) / 1000
            await asyncio.sleep(LOOK_EVERY)

    async def _signals_after(self, moment: float) -> dict[str, int]:
        """SQLite's readers never wait, and on a thread each row would queue for the interpreter."""
        if self._database.is_sqlite:
            return self._read_signals(moment - LATE_ON_SQLITE)
        return await asyncio.to_thread(self._read_signals, moment - LATE_BY_AT_MOST)

    def _read_signals(self, since: float) -> dict[str, int]:
        with self._database.read() as connection:
            return signals_since(connection, since)

    def _hear(self, signals: Mapping[str, int]) -> None:
        for subject, stamp in signals.items() - self._stamps.items():
            self._stamps[subject] = stamp
            for hold in self._held.get(subject, ()):
                if not hold.expired():
                    hold.reschedule(0)

    async def _note_presence(self) -> None:
        """One write for everyone, and a full disk fails no page. Signals that no page can still miss are forgotten."""
        while True:
            await asyncio.sleep(NOTE_PRESENCE_EVERY)
            oldest = 1000 * (time.time() - LONGEST_TRUST - LATE_BY_AT_MOST)
            self._stamps = {subject: stamp for subject, stamp in self._stamps.items() if stamp > oldest}
            self._students = +self._students
            if students := list(filter(None, self._students)):
                with suppress(*DATABASE_ERRORS):
                    await asyncio.to_thread(self._write_presence, students)

    def _write_presence(self, students: list[str]) -> None:
        with self._database.write() as connection:
            note_present(connection, students)
            forget_old_signals(connection)


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        continue
