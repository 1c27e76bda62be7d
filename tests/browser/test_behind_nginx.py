from playwright.sync_api import expect

from tests.support.browser import DESKTOP, press


def test_a_class_plays_over_https_on_a_sub_path(nginx, open_page):
    def visit(path, *viewport):
        return open_page(path, *viewport, url=nginx.origin, ignore_https_errors=True)

    teacher = visit("/oddsmith/teach", DESKTOP)
    teacher.click("text=Open a class")
    projector = visit(teacher.get_attribute("#projector", "href"), DESKTOP)
    expect(projector.locator("#live")).to_contain_text(f"{nginx.origin}/oddsmith/join")

    phone = visit("/oddsmith/join")
    phone.fill("#code", projector.get_attribute("[data-join-code]", "data-join-code"))
    phone.fill("#name", "Zoë")
    phone.click("main button")
    expect(projector.locator("#live")).to_contain_text("Zoë")

    teacher.click("#new-play-booth")
    teacher.click("#start")
    phone.wait_for_selector("#start")
    press(phone, "#start")
    press(phone, "#stop")
    expect(phone.locator("[data-grade]").first).to_be_visible()
    assert [(cookie["secure"], cookie["path"]) for cookie in phone.context.cookies()] == [(True, "/oddsmith")]
    assert teacher.errors + projector.errors + phone.errors == []
