"""The server ends with its terminal, and no process of it outlives the one that started it to keep the port."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import Any

from granian.server.common import AbstractServer

from engine.core.messages import say

PRESS_A_KEY = say("Press any key to close this window.")
STOPPED_BY_A_FAULT = say("Oddsmith stopped because of a fault. Start it from a terminal to see the cause.")

_console_handlers: list[object] = []
"""Windows holds only their addresses, so they must be kept alive."""


def stop_with_terminal(server: AbstractServer[Any]) -> None:
    """On Windows granian waits where no signal can wake it. Elsewhere it takes a hang-up to mean reload."""
    if sys.platform == "win32":
        _on_console_event(server.signal_handler_interrupt)
    else:
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        handler = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))


def stop_with_run_py(server: AbstractServer[Any]) -> None:
    """Only on Windows does run.py stay as a process of its own, which is then the one that gets killed."""
    if sys.platform == "win32" and (process_id := os.environ.get("ODDSMITH_RUN_PY_PID")):
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, int(process_id))
        _when_ended(handle, server.signal_handler_interrupt)


def end_with_main_process() -> None:
    """For a worker. It need not tidy up, as whatever it acknowledged is committed."""
    if main := multiprocessing.parent_process():
        _when_ended(main.sentinel, lambda: os._exit(1))
        _on_console_event(lambda: None)  # If it stopped first, the main process would take that for a crash.


def _on_console_event(act: Callable[[], object]) -> None:
    """Windows calls this on a new thread at Ctrl+C or Ctrl+Break, and before it ends a closed window's processes."""
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import BOOL, DWORD

        def handle(_event: int) -> bool:
            act()
            return True

        handler = ctypes.WINFUNCTYPE(BOOL, DWORD)(handle)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)


def _when_ended(sentinel: int, act: Callable[[], object]) -> None:
    def watch() -> None:
        wait([sentinel])
        act()

    threading.Thread(target=watch, daemon=True).start()
