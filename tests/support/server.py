"""The real server, started as a user would start it, on a free loopback port."""

import itertools
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    """A closed connection lingers on it for a minute, so a server may take it, but no other test is offered it."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()
        return probe.getsockname()[1]


def wait_for_port(port, process, seconds=60):
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return socket.create_connection(("127.0.0.1", port), timeout=1).close()
        except OSError:
            time.sleep(0.02)
    raise RuntimeError(f"Nothing came to listen on port {port}. The exit code is {process.poll()}.")


def environment(data_dir, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ODDSMITH_")}
    return (
        inherited
        | {f"ODDSMITH_{name.upper()}": str(value) for name, value in settings.items()}
        | {"ODDSMITH_DATA_DIR": str(data_dir)}
    )


class Server:
    """Keyword arguments are ODDSMITH_ settings. What the server prints goes to `log`."""

    def __init__(self, data_dir, *flags, command=(sys.executable, ROOT / "app.py"), **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "--no-browser", "--port", str(self.port), *flags]
        self.data_dir, self.environment = Path(data_dir), environment(data_dir, **settings)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.log, self.process = self.data_dir / f"server-{self.port}.log", None

    def launch(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, cwd=self.data_dir, stdout=log, stderr=log, start_new_session=True
            )
        return self

    def wait(self):
        wait_for_port(self.port, self.process)
        return self

    def start(self):
        return self.launch().wait()

    def kill(self):
        """Ends the server and its workers at once, with no chance to tidy up."""
        if self.process.poll() is None:
            if os.name == "nt":
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.process.pid)], check=False)
            else:
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        # A dying worker holds the port a moment longer, and would pass for the next server.
        self.frees_port()

    def frees_port(self, seconds=30):
        """Waits until nothing listens there. False if something still does."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            try:
                socket.create_connection(("127.0.0.1", self.port), timeout=1).close()
            except OSError:
                return True
            time.sleep(0.01)
        return False

    __enter__ = start

    def __exit__(self, *_):
        self.kill()


class SeededServer(Server):
    """Its keys and ids, and so its deals, are the same on every run. It has one worker, as two would repeat ids."""

    def __init__(self, data_dir, **settings):
        super().__init__(data_dir, **settings)
        self._starts = itertools.count(1)
        self._seed_file = self.data_dir / "seed"
        self.environment |= {"PYTHONPATH": str(ROOT / "tests/support/seeding"), "SEED_FILE": str(self._seed_file)}

    def seed(self, words):
        """What it deals from now on follows from these words, whichever tests have used it before."""
        self._seed_file.write_text(words, encoding="utf-8")

    def launch(self):
        self.seed(f"start {next(self._starts)}")
        return super().launch()
