"""Pages on a network that hangs, or answers in the server's place."""

import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, press

POLLS = re.compile(r"\?v=")
SIGN_IN = "<h1>Sign in to the Wi-Fi</h1>"


def sign_in_page(route):
    route.fulfill(content_type="text/html", body=SIGN_IN)


@pytest.fixture
def classroom(open_page):
    teacher = open_page("/teach", DESKTOP)
    teacher.click("text=Open a class")
    return teacher, open_page(teacher.get_attribute("#projector", "href"), DESKTOP)


def test_a_sign_in_page_never_replaces_a_live_page(classroom):
    teacher, projector = classroom
    projector.route(POLLS, sign_in_page)
    expect(projector.locator("#notice")).to_contain_text("may need you to sign in")
    expect(projector.locator("[data-join-code]")).to_be_visible()
    press(teacher, "#locked")
    projector.unroute(POLLS)
    expect(projector.locator("#live")).to_contain_text("Locked")
    expect(projector.locator("#notice")).to_be_empty()


@pytest.mark.parametrize(
    ("path", "control"), [("/play/dice", "#start"), ("/drill/dice", "#start"), ("/lab/dice/demo?seed=1", "#go-on")]
)
def test_a_sign_in_page_never_replaces_a_table(open_page, path, control):
    page = open_page(path)
    table, address = page.inner_text("#table"), page.url
    page.route("**/*", sign_in_page)
    page.click(control)
    expect(page.locator("#notice")).to_contain_text("may need you to sign in")
    assert page.inner_text("#table") == table
    assert page.url == address
    page.unroute("**/*")
    press(page, control)
    expect(page.locator("#notice")).to_be_empty()


def test_a_move_that_is_redirected_to_a_sign_in_page_leaves_the_table(open_page):
    page = open_page("/play/dice")
    # Playwright cannot answer the request that follows a redirect, but Chromium's own protocol can.
    network = page.context.new_cdp_session(page)

    def answer(paused):
        reply = {"responseCode": 302, "responseHeaders": [{"name": "Location", "value": "/portal"}]}
        if paused["request"]["url"].endswith("/portal"):
            reply = {"responseCode": 200, "body": b64encode(SIGN_IN.encode()).decode()}
        network.send("Fetch.fulfillRequest", {"requestId": paused["requestId"], **reply})

    network.on("Fetch.requestPaused", answer)
    network.send("Fetch.enable")
    page.click("#start")
    expect(page.locator("#notice")).to_contain_text("may need you to sign in")
    network.send("Fetch.disable")
    press(page, "#start")


def test_a_slow_reply_is_said_to_be_under_way_until_it_comes(open_page):
    page = open_page("/lab/pot/simulate")
    sign = "getComputedStyle(document.getElementById('notice'), '::before')"
    with page.expect_request("**/simulate?*"):
        held = []
        page.route("**/simulate?*", lambda route: held.append(route))
        page.evaluate("htmx.trigger('#controls', 'submit')")
    page.wait_for_function(f"() => {sign}.content.includes('Still working') && {sign}.visibility === 'visible'")
    held[0].continue_()
    page.wait_for_function(f"() => {sign}.content === 'none'")


def hang_one_poll(page):
    """Returns the seconds for which the page is ready to wait for it."""
    page.evaluate("""document.addEventListener("htmx:beforeSend", ({ detail }) => { window.poll = detail.xhr; })""")
    hung = []
    page.route(POLLS, lambda route: route.continue_() if hung else hung.append(route))
    while not hung:
        page.wait_for_timeout(50)
    return page.evaluate("window.poll.timeout") / 1000


def test_a_hung_poll_is_given_up_within_seconds(classroom):
    teacher, projector = classroom
    assert hang_one_poll(projector) <= 4
    press(teacher, "#locked")
    expect(projector.locator("#live")).to_contain_text("Locked")


def test_a_page_that_wakes_does_not_wait_for_a_hung_poll(classroom):
    _, projector = classroom
    hang_one_poll(projector)
    assert projector.evaluate(
        """() => { const hung = window.poll;
            document.dispatchEvent(new Event("visibilitychange"));
            return window.poll !== hung; }"""
    )
