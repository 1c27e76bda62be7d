"""A private, throwaway PostgreSQL cluster on loopback. Each test process makes its own."""

import itertools
import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

from run import find_postgresql
from tests.support.server import free_port

ROLE = "oddsmith"
_OPTIONS = "-c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync=off -c shared_buffers=32MB"


class Cluster:
    """Use in a `with` block. `stop` and `start` keep the data and the port."""

    def __init__(self):
        self.port, self.running = free_port(), False
        self.password, self._numbers = secrets.token_hex(8), itertools.count(1)
        # PostgreSQL refuses to run as root, and its own user cannot enter pytest's folders.
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="oddsmith-postgres-"))
        self.log = self.folder / "log"

    def __enter__(self):
        try:
            (self.folder / "password").write_text(self.password)
            if self.user:
                for path in (self.folder, self.folder / "password"):
                    shutil.chown(path, self.user)
            login = f"--username={ROLE}", "--auth=scram-sha-256", "--pwfile=password"
            self._run("initdb", *login, "--encoding=UTF8", "--no-locale", "--no-sync")
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop("immediate")
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        if not self.running:
            self._run("pg_ctl", "start", "--wait", "--log", self.log, "-o", f"-p {self.port} {_OPTIONS}")
            self.running = True

    def stop(self, mode="fast"):
        """The mode "immediate" is a crash."""
        if self.running:
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)
            self.running = False

    @property
    def process_id(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

    def url(self, name):
        return f"postgresql://{ROLE}:{self.password}@127.0.0.1:{self.port}/{name}"

    def new_database(self, like="template1"):
        """The URL of an empty database, or of a copy of the one at that URL."""
        name = f"test_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return self.url(name)

    def drop_database(self, url):
        self.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def execute(self, statement, url=None):
        """Outside any transaction. Returns the rows, if there are any."""
        import psycopg

        with psycopg.connect(url or self.url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _run(self, program, *arguments):
        command = [find_postgresql() / program, "--pgdata", self.folder / "data", *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self.user, capture_output=True, text=True, check=False)
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr}{self.log.read_text() if self.log.exists() else ''}")
