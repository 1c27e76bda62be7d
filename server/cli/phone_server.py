"""A second server, on the network, for as long as phones are let in.

It has the first one's port on every interface. The first keeps the loopback address, since a system prefers the more
exact listener, so the teacher's own connections never notice it come or go.
"""

import asyncio
import multiprocessing
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import wait
from typing import Any

from server.cli.listening import server_at
from server.front.gateway import Gateway
from server.runtime.desk import LONGEST_WAIT

_SPAWN = multiprocessing.get_context("spawn")  # The main process has threads by now, so a fork would not be safe.


class PhoneServer:
    def __init__(self, load_worker: Callable[[], Gateway], port: int, workers: int | None) -> None:
        self._line, far_end = _SPAWN.Pipe()
        self._process = _SPAWN.Process(target=_serve, args=(load_worker, port, workers, far_end))
        self._process.start()
        far_end.close()

    @property
    def sentinel(self) -> int:
        """Ready to read once the server has ended."""
        return self._process.sentinel

    def comes_up(self) -> bool:
        """Waits until a worker answers. False if none does."""
        with suppress(EOFError, OSError):
            return self._line.poll(LONGEST_WAIT) and bool(self._line.recv())
        return False

    def stop(self) -> None:
        """Returns once every phone's connection is closed."""
        with suppress(OSError):
            self._line.send(None)
        self._process.join()
        self._line.close()


def _serve(load_worker: Callable[[], Gateway], port: int, workers: int | None, line: Any) -> None:
    multiprocessing.set_start_method(None, force=True)  # Where workers can be forked, they share what is loaded.
    server = server_at("0.0.0.0", port, workers)

    def stop_when_told() -> None:
        """The line also stirs when the main process is killed."""
        with suppress(OSError):
            wait([line])
        server.signal_handler_interrupt()  # type: ignore[no-untyped-call]

    threading.Thread(target=stop_when_told, daemon=True).start()
    try:
        server.serve(target_loader=partial(_load_and_report, load_worker, line), wrap_loader=False)
    except (OSError, RuntimeError) as error:
        sys.exit(f"0.0.0.0:{port}: {error}")


def _load_and_report(load_worker: Callable[[], Gateway], line: Any) -> Gateway:
    gateway = load_worker()
    asyncio.get_event_loop().call_soon(line.send, True)  # The loop starts once the worker listens.
    return gateway
