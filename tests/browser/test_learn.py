import pytest
from playwright.sync_api import expect

from engine.games import GAMES
from engine.teaching.lesson import Choice
from tests.support.browser import check, press, swap
from tests.support.lessons import puzzles, wrong_answer


def give(page, question, text):
    if isinstance(question, Choice):
        swap(page, page.get_by_role("button", name=text, exact=True).click)
    else:
        page.fill("#answer", text)
        press(page, "#try")
    expect(page.locator("#announcer")).to_contain_text(question.reply(text).words)
    expect(page.locator("#reply")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("key", GAMES)
def test_a_whole_lesson_on_a_phone_by_wrong_answers_and_then_right_ones(open_page, key):
    page = open_page(f"/play/{key}")
    page.get_by_role("link", name="Learn", exact=True).click()
    for step, puzzle in puzzles(GAMES[key]):
        page.wait_for_url(f"**/{step.slug}")
        if wrong := wrong_answer(puzzle.question):
            give(page, puzzle.question, wrong)
            expect(page.locator("#insight")).to_have_count(0)
            check(page)
        give(page, puzzle.question, puzzle.question.answer)
        if puzzle.insight.algebra:
            page.get_by_text("Show the algebra").click()
            expect(page.locator("math[display]").first).to_be_visible()
        check(page)
        page.locator("#next, #practise").click()
    page.wait_for_url(f"**/drill/{key}*")


def test_by_keyboard_in_the_dark(open_page):
    page = open_page("/learn/dice/backwards", color_scheme="dark")
    page.focus("#answer")
    for typed, words, heard_in in (
        ("lots", "must be an amount", "#answer-error"),
        ("7", "do not add up", "#announcer"),
    ):
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(typed)
        swap(page, lambda: page.keyboard.press("Enter"))
        expect(page.locator(heard_in)).to_contain_text(words)
        expect(page.locator("#answer")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    swap(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#reply")).to_contain_text("$4.25")
    expect(page.locator("#next")).to_be_focused()
    expect(page.locator("#next")).to_be_in_viewport(ratio=1)
    check(page)
    page.keyboard.press("Enter")
    page.wait_for_url("**/three")


def test_without_javascript_the_reply_is_in_view(open_page):
    page = open_page("/learn/booth/winning", java_script_enabled=False)
    page.click("#option-1")
    expect(page.locator("#reply")).to_contain_text("Not yet")
    expect(page.locator("#reply")).to_be_in_viewport()
    page.click("#option-2")
    page.click("#next")
    page.wait_for_url("**/indifference")
