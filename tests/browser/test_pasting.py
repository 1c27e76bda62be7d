from playwright.sync_api import expect

from engine.pot.game import Pot
from tests.support.browser import PHONE, check

A_THIRD = "table-" + "-".join(str(max(1, pot // 3)) for pot in range(1, Pot().target))


def test_a_long_table_is_pasted_copied_and_played_against(open_page):
    page = open_page("/lab/pot/try", permissions=["clipboard-read", "clipboard-write"])
    page.click("text=Copy or paste a strategy")
    page.fill("#paste-seat1-text", A_THIRD)
    page.click("#use-text")
    expect(page.locator("#figures")).to_contain_text("changing one replaces it")
    page.click("text=Copy or paste a strategy")

    page.select_option("#set-seat2-rule", "finish-from")
    expect(page.locator("#as-text [name=seat2]")).to_have_value("finish-from-67")
    page.click("[data-copy=tried-text]")
    assert page.evaluate("navigator.clipboard.readText()") == A_THIRD
    check(page)
    page.click("#play-against")
    page.click("text=Change the rules or the opponents")
    expect(page.locator("[name=opponents]:checked")).to_have_value(A_THIRD)
    check(page)


def test_no_entry_of_a_legend_runs_into_the_next_in_a_wide_font(open_page):
    page = open_page("/lab/booth/replies", PHONE)
    gaps = page.evaluate(
        """() => {
            const chart = document.querySelector(".chart");
            chart.style.fontFamily = "DejaVu Sans";
            return [...chart.querySelectorAll(":scope > text")].map((text) => {
                const box = text.getBBox(), swatch = text.nextElementSibling?.getBBox();
                return (swatch?.x > box.x ? swatch.x : chart.viewBox.baseVal.width) - box.x - box.width;
            });
        }"""
    )
    assert len(gaps) == 4
    assert min(gaps) > 0
