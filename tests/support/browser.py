"""Chromium, and the checks that every page must pass."""

from run import find_chromium

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# The hand's clock. It moves on by a set gap at each press and stands still otherwise, however fast or slow the machine.
_HAND_CLOCK = """
for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => {
    sessionStorage.handTime = Number(sessionStorage.handTime ?? 0) + Number(sessionStorage.handGap ?? 2000);
}, true);
Object.defineProperty(UIEvent.prototype, "timeStamp", {
    get: () => Number(sessionStorage.handTime ?? 0) - Date.now() + performance.now(),
});
"""
# What htmx logs when it gives up a slow poll, as it may on a busy machine.
_GIVEN_UP = {"htmx:timeout", "htmx:sendAbort", "htmx:afterRequest"}


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)


def new_page(browser, url, viewport=PHONE, **options):
    """A page in a fresh profile. `page.errors` collects what the console complains of.

    To the page, presses seem two seconds apart, so that none is taken for half of a double tap. See `set_pace`.
    """
    context = browser.new_context(base_url=url, viewport=viewport, **{"reduced_motion": "reduce"} | options)
    context.add_init_script(_HAND_CLOCK)
    page = context.new_page()
    page.errors = []

    def note(message):
        if message.type == "error" and message.text not in _GIVEN_UP:
            page.errors.append(message.text)

    page.on("console", note)
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    return page


def set_pace(page, gap_ms):
    """From now on, each press of a key, a button or a finger comes exactly this long after the one before."""
    page.evaluate("(gap) => { sessionStorage.handGap = gap; }", gap_ms)


def swap(page, act):
    """Do something that htmx answers, and wait until the answer is on the page."""
    page.wait_for_load_state()  # A click on a link returns before the new page has htmx, or even all its parts.
    page.evaluate(
        """() => { window.swapped = new Promise((done) => document.addEventListener("htmx:afterSettle", (event) => {
            if (!event.detail.requestConfig?.elt.matches("[data-poll], [data-background]")) done(); })); }"""
    )
    act()
    page.evaluate("Promise.race([window.swapped, new Promise((_, no) => setTimeout(no, 30000, 'No swap came'))])")


def press(page, selector):
    """Press a button that htmx answers. A toss needs a bet, so one is typed if there is none."""
    button = page.locator(selector).first
    if "#toss" in selector and button.get_attribute("id") == "toss":
        choose_a_bet(page)
    swap(page, button.click)


def go_back(page):
    """Press Back. A click returns while its page is still arriving, and Chromium refuses Back just then."""
    page.wait_for_load_state()
    page.go_back()


def unfold(page, summary):
    """Opens a card that the control page may have folded away."""
    page.wait_for_load_state()
    if (folded := page.locator(f"details:not([open]) > {summary}")).count():
        folded.click()


def flip(teacher, switch):
    """Presses a switch on the Class tab, and comes back."""
    teacher.click("#tab-class")
    teacher.click(switch)
    teacher.wait_for_selector(f"{switch}[aria-pressed=true]")
    teacher.click("#tab-live")
    teacher.wait_for_selector("#live")


def choose_a_bet(page):
    """Half of the pot, if the box is there and empty."""
    page.wait_for_load_state()
    box = page.locator("#bet")
    if box.count() and not box.input_value():
        box.fill(str((int(page.get_attribute(".betting", "data-pot")) + 1) // 2))


def check(page):
    """No console errors and no sideways scrolling."""
    page.wait_for_load_state()
    assert page.errors == []
    assert page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth") <= 0
