from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.browser import check, press


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
def test_the_day_is_the_browsers_own(open_page, zone):
    days = [datetime.now(ZoneInfo(zone)).date()]
    page = open_page("/daily", timezone_id=zone)
    days.append(datetime.now(ZoneInfo(zone)).date())
    page.wait_for_selector(", ".join(f'[data-today="{day}"]' for day in days), state="attached")


def test_five_calls_end_in_a_line_that_can_be_copied(open_page):
    page = open_page("/daily")
    for _ in range(5):
        press(page, "#start")
        press(page, "#table [name=action]")
    press(page, "#start")
    assert "of 5 best calls" in page.inner_text(":focus")
    assert "of 5 best calls" not in page.inner_text("#announcer")
    page.click("[data-copy]")
    assert page.inner_text("[data-copy]") == "Copied"
    check(page)
