"""A course page on another site, with Oddsmith in a frame. The site is the one that docs/hosting.md names."""

import pytest
from playwright.sync_api import expect

from run import find_chromium
from tests.support.browser import PHONE, new_page

NAMED = "https://moodle.school.example"
BUTTON = "a:text('Open in a new tab')"


@pytest.fixture
def page(browser):
    """Its browser knows a name for loopback, to which it speaks as to any plain http address on a network."""
    flags = ["--host-resolver-rules=MAP laptop.example 127.0.0.1", "--disable-features=LocalNetworkAccessChecks"]
    own = browser.browser_type.launch(executable_path=find_chromium(), args=flags)
    yield new_page(own, None, PHONE, ignore_https_errors=True)
    own.close()


def course_page(page, site, address):
    body = f'<a href="{address}">Link</a><iframe src="{address}" width="340" height="600"></iframe>'
    page.route(f"{site}/", lambda route: route.fulfill(content_type="text/html", body=body))
    page.goto(site)
    return page.frame_locator("iframe")


def new_tab_from(page, frame):
    with page.context.expect_page() as opened:
        frame.locator(BUTTON).click()
    return opened.value


@pytest.mark.slow
def test_a_named_site_plays_and_any_other_frame_opens_a_tab(page, nginx):
    root = f"{nginx.origin}/oddsmith"
    frame = course_page(page, NAMED, f"{root}/play/booth")
    frame.locator("#start").click()
    frame.locator("[name=action][value=keep]").click()
    expect(frame.locator("[data-grade]").first).to_be_visible()
    page.reload()
    expect(frame.locator("[data-grade]").first).to_be_visible()
    assert [(one["name"], "partitionKey" in one) for one in page.context.cookies()] == [("oddsmith-framed", True)]

    frame.locator("nav >> text=Teach").click()
    expect(new_tab_from(page, frame)).to_have_url(f"{root}/teach")

    frame = course_page(page, "https://other.example", f"{root}/play/booth")
    expect(new_tab_from(page, frame).locator("#start")).to_be_visible()

    plain = f"http://laptop.example:{nginx.server.port}/join"
    frame = course_page(page, "http://intranet.example", plain)
    expect(new_tab_from(page, frame).locator("[name=code]")).to_be_visible()
    page.click("text=Link")
    expect(page.locator("[name=code]")).to_be_visible()
    assert page.errors == []

    page.goto(f"{root}/play/booth")
    page.context.clear_cookies()
    page.click("#start")
    expect(new_tab_from(page, page)).to_have_url(f"{root}/play/booth")
