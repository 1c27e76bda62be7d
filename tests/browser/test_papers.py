"""The unit's papers, printed."""

import re

import pytest

from engine.unit import UNIT

pytestmark = pytest.mark.slow


def page_counts(page):
    return [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]


def test_each_paper_fits_one_side_of_a4_and_of_letter(open_page):
    page = open_page("/sheet/tally")
    assert page_counts(page) == [1, 1]
    for key in UNIT:
        for address in (f"/sheet/{key}/0123456789ab/a", f"/teach/unit/{key}/some-seed/b"):
            page.goto(address)
            assert page_counts(page) == [1, 1], address
