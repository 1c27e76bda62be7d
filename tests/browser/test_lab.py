import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, check, go_back, press


def test_dragging_redraws_before_the_slider_is_let_go_and_back_undoes_it(open_page):
    page = open_page("/lab/booth/try", DESKTOP)
    slider, figures = page.locator("#set-seat1-draw1-slider"), page.locator("#figures")
    box = slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] - 5, box["y"] + box["height"] / 2, steps=8)
    expect(figures).to_contain_text("38.20%")
    assert page.url.endswith("/try")
    page.mouse.up()
    expect(page).to_have_url(re.compile("seat1=cutoff-0&seat2=equilibrium"))
    expect(slider).to_be_focused()
    expect(page.locator("#lab-tabs a", has_text="Simulate")).to_have_attribute("href", re.compile("cutoff-0&"))
    go_back(page)
    expect(figures).to_contain_text("49.57%")
    expect(page.locator("#set-seat1-draw1")).to_have_value("0.5")
    assert page.errors == []


def test_presets_and_the_best_reply_move_the_sliders(open_page):
    page = open_page("/lab/booth/try")
    press(page, "#seat2-average-chaser")
    press(page, "#adopt")
    expect(page.locator("#set-seat1-draw1-slider")).to_have_value("0.583")
    expect(page.locator("#figures")).to_contain_text("Nowhere")


def test_a_mistyped_number_is_explained_and_can_be_mended(open_page):
    page = open_page("/lab/booth/average")
    page.fill("#set-yours", "7")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("from 0 to 1")
    page.fill("#set-yours", "70%")
    page.keyboard.press("Enter")
    expect(page.locator("#figures")).to_contain_text("0.6050")
    expect(page.locator("#notice")).to_be_empty()
    expect(page.locator("#set-yours-slider")).to_have_value("0.7")


def test_one_slider_can_set_all_the_later_rolls(open_page):
    page = open_page("/lab/dice/try?rolls=100")
    page.check("[data-carry]")
    page.locator("#set-seat1-roll2-slider").press("End")
    expect(page).to_have_url(re.compile("seat1=bank-4(-6){98}$"))


def test_a_pot_rule_shows_its_threshold_only_if_it_has_one(open_page):
    page = open_page("/lab/pot/try")
    expect(page.locator("#set-seat2-chips")).to_be_hidden()
    page.select_option("#set-seat2-rule", "leave")
    page.locator("#set-seat2-chips-slider").press("Home")
    page.get_by_label("Study Bob").check()
    expect(page.locator("#figures")).to_contain_text("Bob's exact worth")
    expect(page).to_have_url(re.compile("seat2=leave-1&"))


def test_backward_induction_goes_a_step_for_each_key_press(open_page):
    page = open_page("/lab/dice/backwards")
    page.focus("#jump-1")
    for fraction in ("17/4", "14/3", "89/18"):
        page.keyboard.press("Enter")
        expect(page.locator("#announcer")).to_contain_text(fraction)


def test_the_simulation_closes_in_and_downloads(open_page):
    page = open_page("/lab/pot/simulate")
    press(page, "#rounds-10000")
    press(page, "#new-seed")
    expect(page.locator("#figures")).to_contain_text("after 10,000 rounds")
    assert "rounds=10000&seed=2" in page.url
    with page.expect_download() as download:
        page.get_by_text("SVG", exact=True).click()
    assert "After 10,000 rounds" in download.value.path().read_text(encoding="utf-8")


def test_the_controls_work_without_javascript(open_page):
    page = open_page("/lab/pot/beat", java_script_enabled=False)
    page.click("text=Show every bet")
    expect(page.locator("#figures")).to_contain_text("no equilibrium")
    page.fill("#set-pot", "20")
    page.click("text=Update")
    expect(page.locator("#figures")).to_contain_text("no single bet beats")


@pytest.mark.parametrize(
    ("path", "viewport", "scheme"),
    [
        ("pot?players=6", PHONE, "light"),
        ("dice/try?mode=duel&sides=100&rolls=20", PHONE, "dark"),
        ("pot/try", DESKTOP, "light"),
        ("pot/rules", PHONE, "dark"),
        ("dice/simulate?sides=100", PHONE, "light"),
    ],
)
def test_the_views_are_accessible_and_fit(open_page, path, viewport, scheme):
    check(open_page(f"/lab/{path}", viewport, color_scheme=scheme))


@pytest.mark.parametrize("held_ms", [0, 400])
@pytest.mark.parametrize("link", ["#simulate", "#lab-tabs >> text=Simulate"])
def test_a_link_pressed_straight_after_typing_takes_the_new_value(open_page, link, held_ms):
    page = open_page("/lab/booth/try", DESKTOP)
    page.fill("#set-seat1-draw1", "0.9")
    page.click(link, delay=held_ms)
    expect(page).to_have_url(re.compile(r"/simulate\?seat1=cutoff-0.9&"))


@pytest.mark.parametrize(
    ("path", "box", "typed", "row"),
    [("booth/average", "#set-yours", "0.9", "Yours: 0.900,"), ("dice/simulate", "#field-rounds", "37", "Exact,37,")],
)
def test_a_download_straight_after_typing_holds_the_new_value(open_page, path, box, typed, row):
    page = open_page(f"/lab/{path}", DESKTOP)
    page.fill(box, typed)
    with page.expect_download() as download:
        page.click("#csv-1")
    assert row in download.value.path().read_text(encoding="utf-8")


def test_enter_is_one_step_of_the_history_and_new_rules_keep_it(open_page):
    page = open_page("/lab/booth/try", DESKTOP)
    before = page.evaluate("history.length")
    page.fill("#set-seat1-draw1", "0.9")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("cutoff-0.9"))
    expect(page.locator(".htmx-request")).to_have_count(0)
    assert page.evaluate("history.length") == before + 1
    page.click("text=Change the rules")
    page.fill("#rule-players", "3")
    page.click("#use-rules")
    expect(page.locator(".in-force")).to_contain_text("Players: 3")
    expect(page.locator("#set-seat1-draw1")).to_have_value("0.9")
