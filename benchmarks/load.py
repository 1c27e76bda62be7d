"""Simulated browsers for load on loopback, light enough to leave the cores to the server."""

import asyncio
import gzip
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from urllib.parse import urlencode, urlsplit

_FORM = re.compile(r'<form method="post" action="([^"]*)".*?</form>', re.S)
_HIDDEN = re.compile(r'<input type="hidden" name="([^"]*)" value="([^"]*)"')


@dataclass
class Reply:
    status: int
    text: str
    path: str
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Browser:
    """One keep-alive connection and a cookie jar. It follows redirects, and accepts gzip."""

    port: int
    cookies: dict[str, str] = field(default_factory=dict)
    host: str = "127.0.0.1"
    _stream: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
    _busy: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def request(self, path: str, form: dict[str, str] | None = None, htmx: bool = False) -> Reply:
        async with self._busy:
            status, headers, body = await self._exchange(path, form, htmx)
        if status in (301, 302, 303, 307):
            target = urlsplit(headers["location"])
            return await self.request(f"{target.path}?{target.query}".rstrip("?"), form if status == 307 else None)
        text = (gzip.decompress(body) if headers.get("content-encoding") == "gzip" else body).decode(errors="replace")
        return Reply(status, text, path, headers)

    async def submit(self, page: str, htmx: bool = True, **fields: str) -> Reply:
        """Sends the page's first form."""
        form = _FORM.search(page)
        if form is None:
            raise ValueError(f"The page has no form: {page[:200]}")
        return await self.request(unescape(form[1]), dict(_HIDDEN.findall(form[0])) | fields, htmx)

    def another_line(self) -> "Browser":
        """The same browser, on a further connection."""
        return Browser(self.port, self.cookies, self.host)

    def close(self) -> None:
        if self._stream:
            self._stream[1].close()
        self._stream = None

    async def _exchange(self, path: str, form: dict[str, str] | None, htmx: bool) -> tuple[int, dict[str, str], bytes]:
        body = urlencode(form or {})
        lines = [
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1",
            f"Host: {self.host}:{self.port}",
            "Accept-Encoding: gzip",
        ]
        lines += [f"Cookie: {'; '.join(map('='.join, self.cookies.items()))}"] * bool(self.cookies) + [
            "HX-Request: true"
        ] * htmx
        if form is not None:
            lines += ["Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(body)}"]
        message = "\r\n".join([*lines, "", body]).encode()
        if self._stream:
            try:
                return await self._send(message, *self._stream)
            except (ConnectionError, asyncio.IncompleteReadError):
                self.close()  # The server had closed an idle connection. A browser opens another too.
        self._stream = await asyncio.open_connection(self.host, self.port)
        return await self._send(message, *self._stream)

    async def _send(
        self, message: bytes, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> tuple[int, dict[str, str], bytes]:
        writer.write(message)
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for name, _, value in (line.partition(": ") for line in lines):
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                self.cookies.update([value.partition(";")[0].partition("=")[::2]])
        if headers.get("transfer-encoding") == "chunked":
            chunks = []
            while chunk := (await reader.readexactly(int(await reader.readline(), 16) + 2))[:-2]:
                chunks.append(chunk)
            body = b"".join(chunks)
        else:
            body = await reader.readexactly(int(headers.get("content-length", 0)))
        return int(status.split()[1]), headers, body


@dataclass
class Stopwatch:
    """Collects how long things took."""

    seconds: list[float] = field(default_factory=list)

    def since(self, began: float) -> None:
        self.seconds.append(time.perf_counter() - began)

    def percentile(self, share: float) -> float:
        return sorted(self.seconds)[min(len(self.seconds) - 1, int(share * len(self.seconds)))]

    def __str__(self) -> str:
        return (
            f"{len(self.seconds):,}: median {1000 * self.percentile(0.5):.1f} ms, p95 "
            f"{1000 * self.percentile(0.95):.1f} ms"
        )


def resident_megabytes(pid: int) -> float:
    """Of a process and its descendants, counting shared pages in each. Linux only."""
    return sum(int((folder / "statm").read_text().split()[1]) for folder in _family(pid)) * 4096 / 1e6


def occupied_megabytes(pid: int) -> float:
    """The same, but a shared page is split among the processes that share it, as Linux's PSS has it."""
    sizes = (re.findall(r"^Pss: +(\d+)", (folder / "smaps_rollup").read_text(), re.M)[0] for folder in _family(pid))
    return sum(map(int, sizes)) * 1024 / 1e6


def processor_seconds(pid: int) -> float:
    """Of a process and its descendants. Linux only."""
    stats = [(folder / "stat").read_text().rpartition(")")[2].split() for folder in _family(pid)]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def _family(pid: int) -> Iterator[Path]:
    yield Path(f"/proc/{pid}")
    for task in Path(f"/proc/{pid}/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):  # The thread has just ended.
            for child in (task / "children").read_text().split():
                yield from _family(int(child))
