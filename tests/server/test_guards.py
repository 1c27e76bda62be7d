import base64
import gzip
import hashlib
import time

import pytest

from server.web.assets import HTMX_INTEGRITY
from tests.support.web import Visitor


def test_the_policy_allows_nothing_inline(visitor):
    policy = visitor.get("/").response.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_a_tab_left_open_for_a_week_still_works(visitor, monkeypatch):
    visitor.reach_decision("/play/booth")
    later = time.time() + 8 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert len(visitor.move().grades) == 1


def test_a_form_without_its_token_is_refused(visitor):
    visitor.get("/play/booth")
    page = visitor.submit(csrf_token="")
    assert (page.status, "Nothing was changed" in page.text) == (400, True)


def status_with_a_borrowed_token(app):
    """Both browsers have played, so the server remembers that each token is good."""
    owner = Visitor(app)
    borrower = Visitor(app)
    for browser in (owner, borrower):
        browser.reach_decision("/play/booth")
        assert browser.move().status == 200
        browser.reach_decision("/play/booth")
    form = borrower.page.form()
    token = owner.page.form().fields["csrf_token"]
    return {borrower.submit(form, action="keep", csrf_token=token).status for _ in range(2)}


def test_another_browsers_token_is_refused_even_once_it_is_remembered(app):
    assert status_with_a_borrowed_token(app) == {400}


def test_taking_any_token_once_one_is_remembered_would_be_caught(app, monkeypatch):
    monkeypatch.setattr("server.web.sessions.compare_digest", lambda _, remembered: bool(remembered))
    assert 400 not in status_with_a_borrowed_token(app)


def test_an_altered_cookie_is_refused_even_once_the_true_one_is_remembered(visitor):
    visitor.reach_decision("/play/booth")
    contents, _, signature = visitor.client.get_cookie("oddsmith").value.rpartition(".")
    visitor.client.set_cookie("oddsmith", f"{contents}.{signature[::-1]}")
    assert visitor.move().status == 400


@pytest.mark.parametrize("htmx", [False, True])
def test_blocked_cookies_are_named(visitor, htmx):
    visitor.get("/play/booth")
    visitor.client.delete_cookie("oddsmith")
    assert "Allow cookies" in visitor.submit(htmx=htmx).text


@pytest.mark.parametrize("path", ["/nowhere", "/play/chess", "/fair/aaaaaaaaaaaa", "/static/nothing.css"])
def test_a_missing_page_is_friendly(visitor, path):
    page = visitor.get(path)
    assert (page.status, "Back to the games" in page.text) == (404, True)


def test_htmx_is_the_makers_file(visitor):
    url = next(url for url in visitor.get("/").attributes("src") if "htmx" in url)
    digest = base64.b64encode(hashlib.sha384(visitor.client.get(url).data).digest()).decode()
    assert f"sha384-{digest}" == HTMX_INTEGRITY == visitor.page.attributes("integrity")[0]
    assert digest == "0895/pl2MU10Hqc6jd4RvrthNlDiE9U1tWmX7WRESftEDRosgxNsQG/Ze9YMRzHq"


def test_assets_are_compressed_and_cached_only_under_their_fingerprint(visitor):
    url = visitor.get("/").link("site.css")
    zipped = visitor.client.get(url, headers={"Accept-Encoding": "gzip"})
    assert "immutable" in zipped.headers["Cache-Control"]
    plain = visitor.client.get("/static/site.css?v=old")
    assert (gzip.decompress(zipped.data), plain.headers["Cache-Control"]) == (plain.data, "no-cache")
