import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, check, press, swap


@pytest.mark.slow
def test_a_teacher_tunes_the_matrix_and_then_reveals_its_marks(open_page):
    page = open_page("/lab/booth/matrix?a=cutoff-0.5&b=cutoff-0.7&marks=hidden", DESKTOP)
    page.fill("#set-b-draw1", "0")
    swap(page, lambda: page.press("#set-b-draw1", "Tab"))
    expect(page.locator(".matrix")).to_contain_text("62.5%")
    press(page, "#add")
    expect(page.locator(".matrix tbody tr")).to_have_count(3)
    expect(page.locator(".nash")).to_have_count(0)
    press(page, "#marks")
    page.reload()
    expect(page.locator(".matrix tbody tr:nth-child(3) .nash")).to_have_count(1)
    expect(page.locator(".findings")).to_contain_text("Row B is strictly dominated")
    check(page)
