import re

import pytest

from engine.core.chart import Axis, Chart, Series
from server.charts.lettering import text_width
from server.charts.svg import WIDTH, draw


@pytest.mark.parametrize(("high", "unit", "label"), [(1, "percent", "100%"), (5000, "cash", "$5,000")])
def test_the_last_label_stays_inside_the_drawing(high, unit, label):
    line = Series("", "line", [(0, 0), (high, 1)])
    drawing = draw(Chart("A title", "A summary", Axis("Across", 0, high, unit), Axis("Up", 0, 1), [line]))
    middle = float(re.search(rf'x="([\d.]+)" y="\d+">{re.escape(label)}<', drawing)[1])
    assert WIDTH - 2 < middle + text_width(label) / 2 <= WIDTH
