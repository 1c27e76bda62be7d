"""Chromium, and the checks that every page must pass."""

from axe_playwright_python.sync_playwright import Axe

from run import find_chromium

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
_RULES = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    "resultTypes": ["violations"],
}


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)


def new_page(browser, url, viewport=PHONE, **options):
    """A page in a fresh profile. `page.errors` collects what the console complains of."""
    context = browser.new_context(base_url=url, viewport=viewport, **{"reduced_motion": "reduce"} | options)
    page = context.new_page()
    page.errors = []
    page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    return page


def swap(page, act):
    """Do something that htmx answers, and wait until the answer is on the page."""
    page.evaluate(
        """() => { window.swapped = new Promise((done) => document.addEventListener("htmx:afterSettle", (event) => {
            if (!event.detail.requestConfig?.elt.matches("[data-poll]")) done(); })); }"""
    )
    act()
    page.evaluate("Promise.race([window.swapped, new Promise((_, no) => setTimeout(no, 30000, 'No swap came'))])")


def press(page, selector):
    swap(page, page.locator(selector).first.click)


def check(page):
    """No console errors, no sideways scrolling and no axe violations."""
    assert page.errors == []
    assert page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") <= 0
    results = Axe().run(page, options=_RULES)
    assert results.violations_count == 0, results.generate_report()
