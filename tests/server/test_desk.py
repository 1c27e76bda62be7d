"""Who may use the controls of the server's own computer, the backup, and the connection check."""

import os
import socket
import sys
import time
from dataclasses import replace
from ipaddress import ip_network

import pytest
from itsdangerous import TimestampSigner

from server.cli import orders as main_process
from server.desk.causes import likely_causes
from server.runtime.desk import Order
from server.runtime.peers import is_another_users
from server.storage import backup
from tests.support.classroom import Teacher
from tests.support.friends import gather
from tests.support.legs.desk import ADAPTERS, PHONE, give_desk, on_network, order
from tests.support.web import Page, Visitor

POSTS = ("let-phones-join", "stop-phones", "backup", "quit")
STRANGERS = {
    "a phone": PHONE,
    "a container's gateway": {"REMOTE_ADDR": "172.17.0.1"},
    "a rebound name": {"HTTP_HOST": "rebound.example"},
    "a name that looks local": {"HTTP_HOST": "localhost.rebound.example"},
    "a mapped port": {"HTTP_HOST": "localhost:9000"},
    "a proxy": {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
    "a standard proxy": {"HTTP_FORWARDED": "for=127.0.0.1"},
    "a bare nginx": {"SERVER_PROTOCOL": "HTTP/1.0"},
    "a page behind a silent proxy": {"HTTP_REFERER": "http://school.example/teach"},
    "another site": {"HTTP_ORIGIN": "http://other.example"},
    "another site on this computer": {"HTTP_ORIGIN": "http://localhost:3000"},
    "a site that hides its name": {"HTTP_ORIGIN": "null"},
}


@pytest.fixture
def orders(app):
    with on_network(ADAPTERS):
        yield give_desk(app)


@pytest.fixture
def let_in(orders, visitor):
    visitor.get("/desk")
    order(visitor, "let-phones-join")
    return visitor


def test_strangers_neither_see_nor_work_the_controls(orders, visitor):
    token = visitor.get("/desk").form().fields
    cookie = visitor.client.get_cookie("oddsmith").value
    for who, environ in STRANGERS.items():
        client = visitor.client.application.test_client(use_cookies=False)
        options = {"environ_overrides": environ, "headers": {"Cookie": f"oddsmith={cookie}"}}
        assert "/desk" not in client.get("/teach", **options).text + client.get("/", **options).text, who
        replies = [client.get(f"/desk{page}", **options) for page in ("", "/quit", "/check")]
        replies += [client.post(f"/desk/{name}", data=token, **options) for name in POSTS]
        assert {reply.status_code for reply in replies} == {403}, who
    assert orders == []


def test_an_order_needs_a_post_with_the_token(orders, visitor):
    for name in POSTS:
        visitor.get(f"/desk/{name}")
        assert visitor.client.post(f"/desk/{name}").status_code == 400
    assert visitor.get("/desk/backup").status == 405
    assert orders == []


def test_a_student_at_the_teachers_computer_has_no_controls(app, orders):
    teacher = Teacher(app).open_class()
    (student,) = teacher.enrol("Sam")
    assert (student.get("/desk").status, teacher.get("/desk").status) == (403, 200)


def test_with_no_desk_the_pages_say_what_cannot_be_done(visitor):
    assert "cannot let phones in from a page" in visitor.get("/teach").text
    assert "nor has flask run" in visitor.get("/desk").text


def test_each_page_that_needs_phones_has_both_buttons(app, orders):
    teacher = Teacher(app).open_class()
    (host,) = gather(app, "dice", "Ann")
    for person, url in ((teacher, "/teach"), (teacher, teacher.url), (host, host.url)):
        person.client.environ_base["HTTP_REFERER"] = f"http://localhost{url}"
        assert "192.168.100.200" not in person.get(url).html
        assert "192.168.100.200:8000" in order(person, "let-phones-join").html
        assert person.page.response.request.path == url
        assert "192.168.100.200" not in order(person, "stop-phones").html


def test_a_page_with_a_button_is_not_redrawn_as_its_token_ages(app, orders, monkeypatch):
    teacher = Teacher(app).open_class()

    def poll(page):
        url = next(url for url in page.attributes("hx-get") if "?v=" in url)
        return Page(teacher.client.get(url, headers={"HX-Request": "true"}))

    drawn = [poll(teacher.look()), poll(teacher.screen())]
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda _: int(time.time()) + 2)
    assert [poll(page).status for page in drawn] == [204, 204]


def test_the_address_follows_the_computer(let_in):
    with on_network({"wlan0": "172.20.10.2"}):
        assert "172.20.10.2:8000" in let_in.get("/teach").text
    with on_network({}):
        assert "on no network" in let_in.get("/teach").text


def test_quit_asks_first_and_says_how_to_start_again(orders, visitor):
    visitor.get(visitor.get("/").link("/desk/quit"))
    assert orders == []
    assert "To start again" in visitor.submit().text
    assert orders == [Order.QUIT]


@pytest.mark.slow
def test_the_downloaded_backup_restores_a_class(app, orders, start_app, settings, tmp_path):
    teacher = Teacher(app).open_class()
    teacher.enrol("Samira")
    reply = teacher.client.post("/desk/backup", data=teacher.get("/desk").form().fields)
    (file := tmp_path / reply.headers["Content-Disposition"].partition("filename=")[2]).write_bytes(reply.data)
    other = start_app(replace(settings, data_dir=tmp_path / "other"))
    with backup.opened_backup(file) as source:
        assert backup.restore(source, other.extensions["database"]) == app.secret_key
    assert "Samira" in Visitor(other).get(teacher.url).text


def test_the_check_passes_only_for_another_device_and_its_address_becomes_the_first(app, let_in):
    check = let_in.get("/desk/check").response.request.full_path
    for peer, stage in (("127.0.0.1", "waiting"), ("10.0.0.7", "waiting"), ("10.0.0.99", "worked")):
        Visitor(app).get("/hello", base_url="http://10.0.0.7:8000", environ_overrides={"REMOTE_ADDR": peer})
        assert let_in.get(check).attributes("data-stage") == [stage]
    assert "10.0.0.7:8000/join" in Teacher(app).open_class().screen().text
    assert let_in.get("/desk/check").attributes("data-stage") == ["waiting"]


def test_after_a_wait_the_check_gives_causes_and_keeps_listening(let_in):
    assert "hotspot" not in let_in.get("/desk/check").text
    with on_network(ADAPTERS | {"tun0": "10.8.0.2"}):
        page = let_in.get("/desk/check?since=1")
        assert "Try these in order A VPN" in page.text
        assert let_in.client.get(page.attributes("hx-get")[0], headers={"HX-Request": "true"}).status_code == 204


@pytest.mark.parametrize("query", ["since=nan", "since=inf", "since=-1", "since=%00", "address=http://other.example"])
def test_junk_starts_a_fresh_check(let_in, query):
    page = Page(let_in.client.get(f"/desk/check?{query}", follow_redirects=True))
    assert page.attributes("data-stage") == ["waiting"]
    assert "192.168.100.200:8000/hello" in page.text


@pytest.mark.parametrize(("platform", "first"), [("win32", "firewall"), ("darwin", "Wi-Fi"), ("linux", "Wi-Fi")])
def test_the_likeliest_cause_depends_on_the_system(platform, first):
    assert first in likely_causes(platform, "8000", several_addresses=False, vpn_seen=False)[0].title


@pytest.mark.parametrize(
    ("changes", "address", "lan", "expected"),
    [
        ({}, "127.0.0.1", False, True),
        ({}, "0.0.0.0", True, True),
        ({}, "0.0.0.0", False, False),
        ({}, "10.1.2.3", True, False),
        ({"desk": False}, "127.0.0.1", False, False),
        ({"public_url": "https://school.example"}, "127.0.0.1", False, False),
        ({"trusted_proxies": (ip_network("10.0.0.1"),)}, "127.0.0.1", False, False),
        ({"database_url": "postgresql://localhost/oddsmith"}, "127.0.0.1", False, False),
    ],
)
def test_whatever_looks_hosted_has_no_desk(monkeypatch, settings, tmp_path, changes, address, lan, expected):
    monkeypatch.setattr(main_process, "_CONTAINER_MARKS", ())
    assert main_process.has_desk(replace(settings, **changes), address, lan) == expected
    monkeypatch.setattr(main_process, "_CONTAINER_MARKS", (tmp_path,))
    assert not main_process.has_desk(settings, "0.0.0.0", lan=True)


def test_linux_tells_another_users_connection(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname()) as client:
        ports = client.getsockname()[1], server.getsockname()[1]
        assert not is_another_users(*ports)
        monkeypatch.setattr(os, "geteuid", lambda: -1, raising=False)
        assert is_another_users(*ports) == (sys.platform == "linux")
