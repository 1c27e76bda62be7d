"""However the server is ended, the next start finds its port free."""

import os
import signal
import sys
from urllib.request import urlopen

import pytest

from tests.support.server import ROOT, Server

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals.")

START = """
import multiprocessing, signal, sys
sys.path.insert(0, {root!r})
multiprocessing.set_start_method({method!r})
signal.signal(signal.SIGHUP, signal.{hang_up})
import app
app.main()
"""


def server_with(data_dir, method, hang_up="SIG_DFL"):
    script = START.format(root=str(ROOT), method=method, hang_up=hang_up)
    return Server(data_dir, "--workers", "2", command=(sys.executable, "-c", script))


def health(server):
    with urlopen(f"{server.url}/healthz", timeout=60) as reply:
        return reply.status


def assert_all_ended(server):
    server.process.wait(60)
    if not server.frees_port():
        os.killpg(server.process.pid, signal.SIGKILL)
        pytest.fail("A worker was left behind.")
    assert "Traceback" not in server.log.read_text()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_end_with_a_killed_main_process(tmp_path, method):
    with server_with(tmp_path, method) as server:
        assert health(server) == 200
        server.process.kill()
        assert_all_ended(server)


@pytest.mark.parametrize(("method", "send"), [("fork", "kill"), ("fork", "killpg"), ("spawn", "killpg")])
def test_closing_the_terminal_stops_the_server(tmp_path, method, send):
    with server_with(tmp_path, method) as server:
        assert health(server) == 200
        getattr(os, send)(server.process.pid, signal.SIGHUP)
        assert_all_ended(server)


def test_under_nohup_the_server_outlives_its_terminal(tmp_path):
    with server_with(tmp_path, "fork", hang_up="SIG_IGN") as server:
        assert health(server) == 200
        os.killpg(server.process.pid, signal.SIGHUP)
        assert [health(server) for _ in range(50)] == [200] * 50
        assert server.process.poll() is None
