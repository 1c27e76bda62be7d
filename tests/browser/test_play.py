import re

import pytest
from playwright.sync_api import expect

from engine.games import GAMES
from tests.support.browser import DESKTOP, PHONE, check, choose_a_bet, go_back, press, swap

MOVE = "#go-on, #toss"


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"])
@pytest.mark.parametrize("game", GAMES)
def test_a_game_plays_to_its_end(open_page, game, viewport, scheme):
    page = open_page("/", viewport, color_scheme=scheme)
    page.click(f"a[href='/play/{game}']")
    press(page, "#start")
    check(page)
    press(page, MOVE)
    for part in ("[data-grade]", ".stage", "#table form"):
        box = page.locator(part).first.bounding_box()
        assert 0 <= box["y"] <= box["y"] + box["height"] <= viewport["height"], part
    while page.locator(MOVE).count():
        press(page, MOVE)
    expect(page.locator(".moral")).to_be_visible()
    for summary in page.locator(":not(.chart-table) > summary").all():
        summary.click()
    expect(page.locator(".ledger")).to_be_visible()
    check(page)


@pytest.mark.parametrize("setup", ["booth?players=10&draws=4", "dice?mode=duel&sides=100&rolls=20", "pot?players=6"])
def test_crowded_tables_fit_a_phone(open_page, setup):
    page = open_page(f"/play/{setup}")
    press(page, "#start")
    press(page, "#stop, #toss")
    check(page)


def test_the_keyboard_keeps_its_place_and_verdicts_are_announced(open_page):
    page = open_page("/play/dice")
    page.focus("#start")
    swap(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#stop")).to_be_focused()
    page.keyboard.press("Tab")
    swap(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#go-on")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("you chose to roll on")


def test_the_outcome_is_announced_while_it_is_still_being_revealed(open_page):
    page = open_page("/play/booth", reduced_motion="no-preference")
    press(page, "#start")
    press(page, "#stop")
    grade = page.get_attribute("[data-grade]", "data-grade").capitalize()
    expect(page.locator("#announcer")).to_contain_text(re.compile(f"{grade}.*(You win|Goldie wins)", re.S))


def test_slider_typing_and_quick_buttons_forecast_both_pots(open_page):
    page = open_page("/play/pot")
    press(page, "#start")
    forecast = page.locator(".forecast output")
    page.locator("[type=range]").fill("7")
    expect(forecast).to_have_text(["13", "27"])
    page.click("text=All but 1")
    expect(forecast).to_have_text(["1", "39"])
    page.fill("#bet", "20")
    expect(forecast).to_have_text(["bust", "40"])
    page.fill("#bet", "21")
    press(page, "#toss")
    expect(page.locator("#bet")).to_be_focused()
    expect(page.locator("#bet-error")).to_contain_text("1 to 20")
    page.fill("#bet", "11")
    swap(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("[data-grade]")).to_have_attribute("data-grade", "best")


def test_back_shows_the_present_position(open_page):
    page = open_page("/play/dice")
    press(page, "#start")
    press(page, "#go-on")
    page.click(".brand")
    go_back(page)
    expect(page.locator(".call")).to_contain_text("4 rolls left")


def test_a_lost_connection_is_said_and_play_goes_on(open_page):
    page = open_page("/play/booth")
    page.context.set_offline(True)
    page.click("#start")
    expect(page.locator("#notice")).to_contain_text("No connection")
    page.context.set_offline(False)
    press(page, "#start")
    expect(page.locator("#notice")).to_be_empty()


def test_blocked_cookies_are_said(open_page):
    page = open_page("/play/booth")
    page.context.clear_cookies()
    page.click("#start")
    expect(page.locator("#notice")).to_contain_text("Allow cookies")


@pytest.mark.parametrize("game", GAMES)
def test_plain_forms_work_without_javascript(open_page, game):
    page = open_page(f"/play/{game}", java_script_enabled=False)
    page.click("#start")
    page.click("#hint")
    choose_a_bet(page)
    page.click(MOVE)
    expect(page.locator("[data-grade]")).to_contain_text("not scored")


def test_the_rules_form_leads_to_a_shareable_game(open_page):
    page = open_page("/play/booth")
    page.click("summary")
    page.fill("#rule-players", "11")
    page.fill("#rule-cutoff", "70%")
    page.click("text=Use these rules")
    expect(page.locator(".complaint")).to_contain_text("2 to 10")
    page.errors.clear()  # Chromium reports the status 422.
    check(page)
    page.fill("#rule-players", "3")
    page.click("text=Use these rules")
    page.wait_for_selector("#table")
    expect(open_page(page.url).locator("#table")).to_contain_text("under 0.7")


@pytest.mark.parametrize("path", ["/", "/fair"])
def test_the_other_pages_pass_the_checks(open_page, path):
    check(open_page(path))


def test_back_never_fails_in_the_pot_without_javascript(open_page):
    page = open_page("/play/pot", java_script_enabled=False)
    page.click("#start")
    page.click("text=All but 1")
    page.click("#hint")
    page.fill("#bet", "50")
    page.click("#toss")
    page.fill("#bet", "1")
    page.click("#toss")
    for _ in range(4):
        go_back(page)
        expect(page.locator("#table")).to_be_visible()


def test_a_typed_dial_number_picks_the_robot_without_javascript(open_page):
    page = open_page("/play/booth", java_script_enabled=False)
    page.click("summary")
    page.fill("#rule-cutoff", "0.7")
    page.click("text=Use these rules")
    expect(page.locator("#table")).to_contain_text("under 0.7")
