"""Motion and sound. A spy notes each note that is struck, with what could be seen at that instant."""

import pytest
from playwright.sync_api import expect

from engine.games import GAMES
from tests.support.browser import press

SPY = """
window.notes = [];
const start = OscillatorNode.prototype.start;
const shows = (element) => getComputedStyle(element).opacity === "1";
OscillatorNode.prototype.start = function (when) {
    const outcome = document.querySelector(".outcome");
    const pitch = Math.round(9 + 12 * Math.log2(this.frequency.value / 440));
    notes.push({ pitch, outcomeSeen: Boolean(outcome && shows(outcome)) });
    start.call(this, when);
};
"""
WIN = [12, 16, 19]
LOSS = [4, 0]
LIFE_LOST = [3, -1, -5]
FINISHED = [12, 14, 16, 19, 24]
GRADE_TUNES = ([19, 24], [16], [-3])
MOVE = "#stop, #toss"


@pytest.fixture
def listen(open_page):
    def listening(path, **options):
        page = open_page("about:blank", **options)
        page.add_init_script(SPY)
        page.goto(path)
        return page

    return listening


def heard(page):
    """The notes since the last call, once all motion has ended or been cancelled."""
    page.evaluate("Promise.allSettled(document.getAnimations().map((animation) => animation.finished))")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    return page.evaluate("notes.splice(0)")


def pitches(notes):
    return [note["pitch"] for note in notes]


def begin(page):
    """Takes the first step, and waits until the sounds have been fetched."""
    with page.expect_response("**/sound.js*"):
        press(page, "#start")
    page.evaluate("import(document.querySelector('.mute').dataset.sounds)")
    heard(page)


def sound_was_fetched(page):
    return page.evaluate("performance.getEntriesByType('resource').some((entry) => entry.name.includes('sound.js'))")


@pytest.mark.parametrize("game", GAMES)
def test_the_result_is_heard_last_and_only_once_it_is_seen(listen, game):
    page = listen(f"/play/{game}", reduced_motion="no-preference")
    begin(page)
    while not page.locator(".outcome").count():
        page.evaluate("notes.length = 0")
        if page.locator("#bet").count():
            page.fill("#bet", page.get_attribute(".betting", "data-pot"))
        press(page, MOVE)
    tune = WIN if page.locator(".own-win").count() else LOSS
    result = heard(page)[-len(tune) :]
    assert pitches(result) == tune
    assert all(note["outcomeSeen"] for note in result)
    assert page.errors == []


def test_without_motion_a_step_has_one_tune_and_a_reload_has_none(listen):
    page = listen("/play/booth")
    assert not sound_was_fetched(page)
    begin(page)
    press(page, "#stop")
    assert page.evaluate("document.getAnimations().length") == 0
    assert pitches(heard(page)) in GRADE_TUNES
    page.reload()
    assert (heard(page), sound_was_fetched(page)) == ([], False)


def test_a_quiet_coach_is_not_heard(listen):
    page = listen("/play/booth")
    page.locator("[name=coach][value=asked]").evaluate("(button) => { button.closest('details').open = true; }")
    with page.expect_navigation():
        page.click("[name=coach][value=asked]")
    begin(page)
    press(page, "#stop")
    assert pitches(heard(page)) in (WIN, LOSS)


def test_a_lost_life_has_its_own_tune(listen):
    page = listen("/run/booth")
    begin(page)
    while page.get_attribute("#table", "data-lives") == "3":
        heard(page)
        press(page, "#start, #go-on")  # Never keeping a number is soon a bad call.
    assert pitches(heard(page)) == LIFE_LOST


def test_the_daily_five_ends_on_a_tune(listen):
    page = listen("/daily")
    begin(page)
    while not page.locator("[data-ending]").count():
        heard(page)
        press(page, "#table form button")
    assert pitches(heard(page)) == FINISHED


def test_mute_works_by_keyboard_and_is_remembered(listen):
    page = listen("/play/booth")
    begin(page)
    page.get_by_role("button", name="Mute").press("Enter")
    press(page, "#stop")
    assert heard(page) == []
    page.goto("/play/dice")
    expect(page.get_by_role("button", name="Mute", pressed=True)).to_be_visible()
    press(page, "#start")
    assert (heard(page), sound_was_fetched(page)) == ([], False)
    page.get_by_role("button", name="Mute").press("Space")
    expect(page.get_by_role("button", name="Mute", pressed=False)).to_be_visible()


@pytest.mark.parametrize(("path", "scripts"), [("/play/booth", False), ("/teach", True), ("/lab/booth/demo", True)])
def test_there_is_no_mute_button_where_there_is_no_sound(open_page, path, scripts):
    expect(open_page(path, java_script_enabled=scripts).locator(".mute")).to_have_css("display", "none")


def test_the_count_of_the_pot_follows_each_toss(open_page):
    """Two such bets neither end the round nor bring the pot back to 10, which would be no news to read out."""
    page = open_page("/play/pot?seat=3&start=10&opponents=leave-5", reduced_motion="no-preference")
    press(page, "#start")
    tosses = [text.split(" → ") for text in page.locator(".toss b").all_text_contents()]
    counts = page.evaluate(
        """(times) => {
            const table = document.getElementById("table");
            table.classList.remove("fresh");
            table.getAnimations({ subtree: true });
            table.classList.add("fresh");
            const animations = document.getAnimations();
            const seen = (line) => line.checkVisibility({ opacityProperty: true, visibilityProperty: true });
            return times.map((time) => {
                for (const animation of animations) animation.currentTime = time;
                const lines = [...table.querySelectorAll(".pot p")].filter(seen);
                return lines.map((line) => line.firstElementChild.textContent);
            });
        }""",
        [300, 800, 5000],
    )
    assert counts == [[tosses[0][0]], [tosses[0][1]], [tosses[1][1]]]
    assert page.inner_text("#announcer").count("in the pot") == 1


def test_a_class_is_silent(open_page, listen):
    teacher = open_page("/teach")
    teacher.click("text=Open a class")
    projector = listen(teacher.get_attribute("#projector", "href"))
    phone = listen("/join")
    phone.fill("#code", projector.get_attribute("[data-join-code]", "data-join-code"))
    phone.fill("#name", "Zoë")
    phone.click("main button")
    teacher.click("#new-play-dice")
    teacher.click("#start")
    press(phone, "#start, #stop")
    press(phone, "#start, #stop")
    for page in (phone, projector):
        assert (heard(page), sound_was_fetched(page), page.locator(".mute").count()) == ([], False, 0)
