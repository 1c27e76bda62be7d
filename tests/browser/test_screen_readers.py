"""What is read out, and how often, and the tables that stand in for charts."""

import pytest
from playwright.sync_api import expect

from engine.games import GAMES
from tests.support.axe import Auditor
from tests.support.browser import press, swap

MOVE = "#stop, #toss"


def heard(page):
    return page.text_content("#announcer")


@pytest.mark.parametrize("game", ["booth", "dice"])
def test_the_rules_are_not_read_out_again_each_round(open_page, game):
    page = open_page(f"/play/{game}")
    rules = GAMES[game]().describe()
    for _ in range(2):
        press(page, "#start")
        expect(page.locator(".bubble")).to_have_text(rules)
        assert heard(page) == " ".join(page.inner_text(".call").split())
        press(page, MOVE)
        assert "chose to" in heard(page)


def test_a_hint_is_heard_without_the_position_again(open_page):
    page = open_page("/play/dice")
    press(page, "#start")
    press(page, "#hint")
    assert heard(page) == " ".join(page.inner_text(".bubble").split())


def test_a_complaint_is_heard_with_its_field_and_not_again(open_page):
    page = open_page("/play/pot")
    press(page, "#start")
    page.fill("#bet", "99")
    press(page, "#toss")
    expect(page.locator(":focus")).to_have_accessible_description(page.inner_text("#bet-error"))
    assert page.inner_text("#bet-error") not in heard(page)


def test_a_drills_reply_leaves_out_a_charts_table_until_it_is_opened(open_page):
    page = open_page("/drill/booth?drill=practice")
    if page.locator("#start").count():
        press(page, "#start")
    press(page, "#table button[name=action]")
    fold = page.locator(".chart-table").first
    expect(fold.locator("table")).to_have_count(0)
    fold.locator("summary").press("Enter")
    expect(fold.get_by_role("columnheader")).to_have_text(["How often", "Chance to win"])


def test_a_table_stays_open_and_follows_the_labs_slider(open_page):
    page = open_page("/lab/booth/try")
    fold = page.locator(".chart-table").first
    fold.locator("summary").click()
    swap(page, lambda: page.press("#set-seat1-draw1-slider", "Home"))
    expect(fold.get_by_role("rowheader", name="Yours: 0.000")).to_be_visible()


def test_what_only_scripts_put_on_a_page_passes_axe(open_page):
    page = open_page("/play/booth")
    press(page, "#start")
    press(page, MOVE)
    press(page, "text=What if?")
    page.context.set_offline(True)
    page.click("#start")
    expect(page.locator("#notice")).to_contain_text("No connection")
    assert Auditor(page).faults() == []


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ("<input>", "light: label"),
        ('<p style="color: #333">Faint in the dark</p>', "dark: color-contrast"),
        ('<p style="color: #ddd">Faint in the light</p>', "light: color-contrast"),
        ('<p><input aria-label="Small" style="font-size: 15px"></p>', "light: an iPhone zooms"),
    ],
)
def test_a_new_fault_is_found_on_a_page_that_has_passed(open_page, body, fault):
    page = open_page("/fair", bypass_csp=True)
    sound = page.content()
    auditor = Auditor(page)
    assert auditor.faults_in(sound) == []
    for _ in range(2):
        (found,) = auditor.faults_in(sound.replace("</main>", f"{body}</main>"))
        assert found.startswith(fault)
