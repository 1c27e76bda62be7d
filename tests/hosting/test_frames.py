"""Who may frame what, and the cookie in a frame. tests/browser/test_frames.py does it in a browser."""

from dataclasses import replace

import pytest

from server.runtime.settings import Settings
from tests.support.classroom import Teacher
from tests.support.web import Page, Visitor

COURSE = "https://moodle.school.example"
FRAME = {"Sec-Fetch-Dest": "iframe", "Sec-Fetch-Site": "cross-site", "Referer": f"{COURSE}/"}
INSIDE = {"Sec-Fetch-Dest": "iframe", "Sec-Fetch-Site": "same-origin"}


@pytest.fixture
def site(start_app, settings):
    return start_app(replace(settings, public_url="https://localhost", course_sites=(COURSE,)))


def ancestors(page):
    return page.response.headers["Content-Security-Policy"].partition("frame-ancestors ")[2]


def new_tab_of(page):
    """Where its button leads. Any site may frame that page, so it must hold nothing else."""
    assert (ancestors(page), page.forms, page.attributes("target")) == ("", [], ["_blank"])
    assert "Set-Cookie" not in page.response.headers
    return page.attributes("href")[-1]


def test_sites_are_read_as_a_browser_writes_them():
    read = Settings.from_environment({"ODDSMITH_COURSE_SITES": "HTTPS://A.example:443/, https://b.example:8443"})
    assert read.course_sites == ("https://a.example", "https://b.example:8443")


def test_a_frame_gets_a_cookie_of_its_own_and_its_forms_still_need_their_token(site):
    player = Visitor(site)
    page = player.get("/play/dice?sides=8", headers=FRAME)
    assert (ancestors(page), page.response.request.query_string) == (f"'self' {COURSE}", b"sides=8")
    name, *flags = page.response.headers["Set-Cookie"].split("; ")
    assert name.startswith("oddsmith-framed=")
    assert {"Secure", "HttpOnly", "SameSite=None", "Partitioned"} <= set(flags)
    assert "out of date" in player.submit(page.form(), csrf_token="").text
    assert player.submit(page.form()).status == 200
    assert player.client.get_cookie("oddsmith") is None


def test_a_tab_keeps_its_cookie_when_sites_are_named(app, visitor, site):
    visitor.reach_decision("/play/booth")
    visitor.move_to(site)
    assert len(visitor.move().grades) == 1
    assert "SameSite=Lax" in Visitor(site).get("/play/booth").response.headers["Set-Cookie"]


@pytest.mark.parametrize("referer", ["https://other.example/", f"{COURSE}.other.example/", "", "http://["])
def test_another_site_gets_the_button(site, referer):
    page = Visitor(site).get("/play/dice?sides=8", headers=FRAME | {"Referer": referer})
    assert new_tab_of(page) == "/play/dice?sides=8"


def test_a_named_site_gets_the_button_over_plain_http(start_app, settings):
    plain = start_app(replace(settings, course_sites=(COURSE,)))
    assert new_tab_of(Visitor(plain).get("/join", headers=FRAME)) == "/join"


@pytest.mark.parametrize("headers", [FRAME, INSIDE])
def test_no_frame_gets_a_page_that_controls_a_class(site, headers):
    teacher = Teacher(site).open_class()
    for address in ("/teach", teacher.url, f"{teacher.url}/roster", "/desk"):
        assert ancestors(teacher.get(address)) == "'none'"
        assert new_tab_of(teacher.get(address, headers=headers)) == address


def test_a_frame_that_keeps_no_cookie_gets_the_button(site):
    reply = site.test_client(use_cookies=False).get("/join?code=ABCD", headers=FRAME, follow_redirects=True)
    assert "keeps no cookies" in Page(reply).text
    assert new_tab_of(Page(reply)) == "/join?code=ABCD"


@pytest.mark.parametrize(("path", "page"), [("/play/dice?sides=8", "/play/dice?sides=8"), ("/play/dice/coach", "/")])
def test_a_form_without_its_cookie_offers_a_page_in_a_new_tab(app, path, page):
    assert f'href="{page}" target="_blank"' in app.test_client().post(path).text


@pytest.mark.parametrize("address", ["/\\other.example", "/%2fother.example", '/%0d%0a?%ff="><b>&cookie-check'])
def test_an_odd_address_leads_to_no_other_site(site, address):
    for headers in (FRAME, FRAME | {"Referer": ""}):
        reply = site.test_client().get(address, headers=headers)
        onward = reply.location or new_tab_of(Page(reply))
        assert onward[0] == "/"
        assert onward[1] not in "/\\"
        assert "<" not in onward


def test_a_program_that_sends_a_referer_gets_the_page_itself(visitor):
    assert visitor.get("/play/dice", headers={"Referer": "http://other.example/"}).forms
