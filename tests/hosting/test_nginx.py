import re
from urllib.parse import urlsplit

import pytest

from tests.support.classroom import Student, Teacher
from tests.support.remote import Remote
from tests.support.web import Visitor

ADDRESSES = ("href", "src", "action", "formaction", "hx-get", "hx-post")


@pytest.fixture
def site(nginx):
    return Remote(nginx.port, tls=nginx.tls)


@pytest.fixture
def teacher(site):
    return Teacher(site).open_class("/oddsmith")


def addresses(page):
    """With the attribute that holds each. A link to copy is the value of a field."""
    copied = [("href", value) for value in page.attributes("value") if value.startswith("http")]
    return copied + [(name, address) for name in ADDRESSES for address in page.attributes(name)]


def test_the_cookie_is_secure_and_keeps_to_the_sub_path(site):
    cookie = Visitor(site).get("/oddsmith/play/dice").response.headers["Set-Cookie"]
    assert {"Secure", "HttpOnly", "Path=/oddsmith", "SameSite=Lax"} <= set(cookie.split("; "))


def test_plain_http_and_the_bare_sub_path_lead_to_the_site(nginx, site):
    plain = Remote(nginx.plain_port).test_client().get("/oddsmith/join")
    assert (plain.status_code, plain.location) == (308, f"{nginx.origin}/oddsmith/join")
    assert site.test_client().get("/oddsmith").location == f"{nginx.origin}/oddsmith/"
    assert site.test_client().get("/oddsmith/healthz").text == "ok\n"
    assert site.test_client().get("/play/dice").status_code == 404


def test_every_address_on_every_kind_of_page_works_under_the_sub_path(nginx, site, teacher):
    student = Student(site).join(teacher.code, "Ann", "/oddsmith")
    teacher.start("play", "booth", rounds="1")
    assert student.poll()
    student.play_on()
    teacher.do("reveal")
    for game in ("booth", "dice", "pot"):
        teacher.reach_decision(f"/oddsmith/play/{game}")
        teacher.finish_round(-1)
    assert f"{nginx.origin}/oddsmith/join" in teacher.screen().text

    waiting, seen = ["/oddsmith/", "/oddsmith/nowhere", teacher.url, student.url], set()
    while waiting:
        url = waiting.pop()
        page = (student if "/class/" in url else teacher).get(url)
        assert page.status == (404 if "nowhere" in url else 200), url
        if page.response.mimetype != "text/html":
            continue
        for name, found in addresses(page):
            address = found.removeprefix(nginx.origin).partition("#")[0]
            assert not address or address.startswith(("/oddsmith/", "?")), f"{found} on {url}"
            path = urlsplit(address).path
            if name in ("href", "src", "hx-get") and path and path not in seen:
                seen.add(path)
                waiting.append(address)
    areas = {path.split("/")[2] for path in seen}
    assert {"static", "play", "learn", "drill", "lab", "progress", "teach", "screen", "class", "fair"} <= areas


def test_no_log_holds_a_secret_link_even_when_the_server_is_down(nginx, site, teacher):
    carry = re.search(r"/oddsmith/progress/carry/[\w/-]+", teacher.get("/oddsmith/progress").html)[0]
    assert teacher.get(carry, headers={"Referer": teacher.url}).status == 200
    assert Remote(nginx.plain_port).test_client().get(teacher.url).status_code == 308
    assert Remote(nginx.port).test_client().get(teacher.url).status_code == 400
    assert teacher.client.post(teacher.url, data={"long": "x" * 50_000}).status_code == 400
    nginx.server.kill()
    try:
        assert teacher.look().status == 502
    finally:
        nginx.server.start()
    assert teacher.look().status == 200
    logs = nginx.logs()
    assert "GET 502" in logs
    assert [secret for secret in (teacher.url.split("/")[-1], *carry.split("/")[-2:]) if secret in logs] == []
