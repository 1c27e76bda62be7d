"""The real server, forked from a process that has warmed an app, so that a start costs a small part of a second."""

import multiprocessing
import os
import sys

import app as oddsmith
from tests.support.server import Server


class _Process(multiprocessing.get_context("fork").Process):
    """With the two methods of Popen that a Server uses."""

    def poll(self):
        return self.exitcode

    def wait(self):
        self.join()


class ForkedServer(Server):
    """It checks and recovers the database as any start does. This process must have no other thread when it starts."""

    def __init__(self, app):
        settings = app.extensions["settings"]
        super().__init__(settings.data_dir, command=(), database_url=settings.database_url, trusted_proxies="127.0.0.1")
        self._app = app

    def launch(self):
        self._app.extensions["database"].close()  # A connection must not cross a fork.
        self.process = _Process(target=self._serve)
        self.process.start()
        return self

    def _serve(self):
        os.setsid()
        with self.log.open("ab") as log:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(log.fileno(), stream.fileno())
        os.environ.clear()
        os.environ.update(self.environment)
        oddsmith.create_app = lambda _: self._app
        oddsmith.main(self.command)
