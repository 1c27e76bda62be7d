"""The questions about a move open in place, and the analysis board follows its controls."""

from playwright.sync_api import expect

from tests.support.browser import check, press, swap


def test_answers_open_in_place_and_lead_to_the_board(open_page):
    page = open_page("/play/booth")
    press(page, "#start")
    press(page, "[value=keep]")
    reply = page.locator(".reply")
    press(page, "text=Work it out")
    press(page, "text=Show the working anyway")
    expect(reply).to_contain_text("In your head")
    check(page)
    press(page, "text=What if?")
    expect(reply).to_contain_text("On this deal")
    assert page.url.endswith("/play/booth")
    page.get_by_text("analysis board").click()
    page.fill("#set-number", "0.9")
    swap(page, lambda: page.press("#set-number", "Enter"))
    expect(page.locator("#figures tbody tr").first).to_contain_text("Keep")
    expect(page.locator("#figures tbody tr").first).to_contain_text("83.8%")
    page.get_by_text("Go back").click()
    expect(page.locator("#start")).to_have_text("Play again")


def test_an_answer_below_the_fold_comes_into_view_and_the_next_move_goes_back(open_page):
    page = open_page("/run/booth")
    press(page, "#start")
    press(page, "[value=keep]")
    resting_at = page.evaluate("scrollY")
    swap(page, lambda: page.press("text=Picture", "Enter"))
    expect(page.locator(".reply svg").first).to_be_in_viewport(ratio=0.9)
    page.focus("#start")
    swap(page, lambda: page.keyboard.press("Enter"))
    assert page.evaluate("scrollY") <= resting_at
