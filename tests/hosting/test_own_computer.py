"""Real servers on a teacher's computer: letting phones in, Quit, and starting twice."""

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from server.cli import copies, ports
from server.cli.listening import usual_workers
from server.runtime.network import reachable_urls
from tests.support.legs.desk import order
from tests.support.remote import Remote
from tests.support.server import ROOT, Server
from tests.support.web import Visitor


def own_address(port):
    """One that the first server does not listen on. Linux has a spare, for a machine that is on no network."""
    return next((urlsplit(url).hostname for url in reachable_urls("0.0.0.0", port)), "127.0.0.2")


def fetch(connection, path):
    connection.request("GET", path)
    with connection.getresponse() as reply:
        reply.read()
        return reply.status


def order_while_polling(teacher, name, tab):
    """The tab's one connection must answer throughout. Left idle on a slow machine, it would time out."""
    with ThreadPoolExecutor() as pool:
        ordered = pool.submit(order, teacher, name)
        while not wait([ordered], timeout=0.25).done:
            assert fetch(tab, "/healthz") == 200
        assert ordered.result().status == 200


@pytest.mark.slow
def test_phones_come_and_go_while_the_teachers_connection_stays_and_quit_ends_it_all(tmp_path):
    with Server(tmp_path, "--workers", "2") as server:
        address = own_address(server.port)
        teacher = Visitor(Remote(server.port))
        teacher.get("/desk")
        assert not ports.answers(address, server.port)
        with (
            closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as tab,
            closing(HTTPConnection(address, server.port, timeout=60)) as phone,
        ):
            assert fetch(tab, "/desk") == 200
            order_while_polling(teacher, "let-phones-join", tab)
            assert (fetch(phone, "/join"), fetch(phone, "/desk"), fetch(tab, "/desk")) == (200, 403, 200)
            order_while_polling(teacher, "stop-phones", tab)
            with pytest.raises(ConnectionError):
                fetch(phone, "/join")
            assert not ports.answers(address, server.port)
            assert fetch(tab, "/desk") == 200

        command = [sys.executable, ROOT / "app.py", "--no-browser"]
        again = subprocess.run(command, env=server.environment, capture_output=True, text=True, timeout=60, check=True)
        assert f"already running, at {server.url}/" in again.stdout

        teacher.get("/desk/quit")
        assert "has stopped" in teacher.submit().text
        assert server.process.wait(60) == 0
        assert copies.running_copy(tmp_path) is None
        assert server.log.read_text().splitlines()[1:] == []


@pytest.mark.parametrize(
    ("address", "cores", "platform", "workers"),
    [
        ("127.0.0.1", 8, "linux", 1),
        ("::1", 8, "darwin", 1),
        ("0.0.0.0", 8, "linux", 2),
        ("192.168.1.20", 2, "darwin", 2),
        ("0.0.0.0", 1, "linux", 1),
        ("0.0.0.0", None, "linux", 1),
        ("0.0.0.0", 8, "win32", 1),
    ],
)
def test_a_network_gets_a_second_worker_where_one_can_run(monkeypatch, address, cores, platform, workers):
    with monkeypatch.context() as patched:
        patched.setattr("os.cpu_count", lambda: cores)
        patched.setattr("sys.platform", platform)
        usual = usual_workers(address)
    assert usual == workers


def test_a_marker_counts_only_while_it_is_held_and_only_one_copy_can_hold_it(tmp_path):
    with copies.marked_as_running(tmp_path, "::1", 8003) as mine:
        assert mine
        assert copies.running_copy(tmp_path) == ("::1", 8003)
        with copies.marked_as_running(tmp_path, "::1", 8003) as also_mine:
            assert not also_mine
        with copies.marked_as_running(tmp_path, "::1", 8004) as beside_it:
            assert beside_it
    assert list(tmp_path.glob("running/*"))
    assert copies.running_copy(tmp_path) is None


def test_a_later_port_is_taken_when_another_program_has_the_default(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(ports, "DEFAULT_PORT", taken)
        assert taken < ports.first_free_port("127.0.0.1") < taken + ports.PORTS_TRIED
