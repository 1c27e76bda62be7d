"""A teacher's computer: the zip unpacked under an awkward name, a bare environment, and a browser that takes notes."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from tests.support.remote import Remote
from tests.support.server import Server, environment

WINDOWS = os.name == "nt"
_INHERITED = ("SYSTEMROOT", "COMSPEC", "TEMP", "TMP", "HOME", "USERPROFILE", "DISPLAY", "WINEDLLOVERRIDES", "WINEDEBUG")
_BROWSER = (
    '@cd /d "%~dp0"\r\n@set opened=%1\r\n@set > noting\r\n@ren noting notes\r\n'
    if WINDOWS
    else '#!/bin/sh\ncd "$(dirname "$0")" && (env; echo "opened=$1") > noting && mv noting notes\n'
)


class Computer:
    def __init__(self, archive, scratch):
        self.home = scratch / "Mme Müller's año 7"
        self.home.mkdir()
        if WINDOWS:
            with ZipFile(archive) as zipped:
                zipped.extractall(self.home)
        else:
            subprocess.run(["unzip", "-q", archive, "-d", self.home], check=True)  # zipfile drops links and modes.
        self.folder = self.home / "Oddsmith"
        self.program = self.folder / ("Oddsmith.exe" if WINDOWS else "Oddsmith")
        self.notes = scratch / "notes"
        self._browser = scratch / "browser.bat"
        self._browser.write_bytes(_BROWSER.encode())
        self._browser.chmod(0o755)

    def environment(self, data="données", **settings):
        ours = environment(self.home / data, **settings)
        path = os.path.join(os.environ["SYSTEMROOT"], "System32") if WINDOWS else "/usr/bin:/bin"
        kept = {name: value for name, value in ours.items() if name in _INHERITED or name.startswith("ODDSMITH_")}
        return kept | {"PATH": path, "BROWSER": str(self._browser)}

    def output(self, *arguments, **settings):
        command = [self.program, *arguments]
        return subprocess.check_output(command, cwd=self.home, env=self.environment(**settings), timeout=300)

    @contextmanager
    def serving(self, command=None, data="données"):
        """In a terminal of its own. It is given a port, since the default one may be somebody's."""
        server = Server(self.home / data, command=command or [self.program])
        server.command.remove("--no-browser")
        server.site = Remote(server.port)
        terminal = {"creationflags": subprocess.CREATE_NEW_CONSOLE} if WINDOWS else {"start_new_session": True}
        self.notes.unlink(missing_ok=True)
        with server.log.open("ab") as log:
            server.began = time.monotonic()
            server.process = subprocess.Popen(
                server.command, cwd=self.home, env=self.environment(data), stdout=log, stderr=log, **terminal
            )
        try:
            yield server
        except BaseException:
            print(server.log.read_text(errors="replace"), file=sys.stderr)
            raise
        finally:
            server.process.kill()  # Its workers end with it.
            server.process.wait()

    def wait_for_browser(self):
        """Its environment, with its address as `opened`."""
        deadline = time.monotonic() + 300
        while not self.notes.exists():
            assert time.monotonic() < deadline, "The browser was not opened."
            time.sleep(0.01)
        return dict(line.strip().partition("=")[::2] for line in self.notes.read_text(errors="replace").splitlines())


def press_ctrl_c(server):
    _stop(server, "ctrl-c", "SIGINT")
    assert server.process.returncode == 0


def close_window(server):
    _stop(server, "close", "SIGHUP")


def _stop(server, on_windows, signal_elsewhere):
    if WINDOWS:
        console = [sys.executable, Path(__file__).with_name("console.py"), on_windows, str(server.process.pid)]
        running, _, before = subprocess.check_output(console, text=True).split()
        assert (int(running), int(before) >= 2) == (0, True), f"{running} of {before} processes are still running."
    else:
        os.killpg(server.process.pid, getattr(signal, signal_elsewhere))
    server.process.wait(60)
    assert server.frees_port(), "A worker was left behind."
    log = server.log.read_text(errors="replace")
    assert "Traceback" not in log and "ERROR" not in log, log  # noqa: PT018
