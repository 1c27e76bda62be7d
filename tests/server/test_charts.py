import re

import pytest

from engine.core.chart import Axis, Chart, Series
from engine.teaching.spread import spread_chart
from server.charts.lettering import text_width
from server.charts.svg import WIDTH, draw
from server.charts.table import tabulate
from tests.support.server import ROOT


@pytest.mark.parametrize(("high", "unit", "label"), [(1, "percent", "100%"), (5000, "cash", "$5,000")])
def test_the_last_label_stays_inside_the_drawing(high, unit, label):
    line = Series("", "line", [(0, 0), (high, 1)])
    drawing = draw(Chart("A title", "A summary", Axis("Across", 0, high, unit), Axis("Up", 0, 1), [line]))
    middle = float(re.search(rf'x="([\d.]+)" y="\d+">{re.escape(label)}<', drawing)[1])
    assert WIDTH - 2 < middle + text_width(label) / 2 <= WIDTH


FACES = Axis("Face", 0.5, 6.5, "whole")
SHARE = Axis("Share", 0, 1, "percent")
NUMBER = Axis("Number", 0, 1)


def table_of(across, up, *series):
    return dict(tabulate(Chart("A title", "A summary", across, up, series)))


def test_a_table_gives_each_entry_of_the_legend_in_the_units_of_the_axes():
    bars = Series("Bank", "bars", [(2, 2), (1, -1)])
    level = Series("Roll on", "dashed", [(0.5, 4.25), (6.5, 4.25)])
    assert table_of(FACES, Axis("Worth", 0, 6, "cash"), bars, level, Series("Absent", "dots", [])) == {
        "Bank": [("1", "−$1.00"), ("2", "$2.00")],
        "Roll on": [("1 to 6", "$4.25")],
    }


def test_a_band_is_a_range_and_a_category_is_its_name():
    band = Series("Band", "band", [(1, 0.1), (2, 0.3), (2, 0.4), (1, 0.9)])
    stages = Axis("When", 0.5, 2.5, names=("First", "Last"))
    assert table_of(stages, SHARE, band) == {"Band": [("First", "10% to 90%"), ("Last", "30% to 40%")]}


def test_a_table_is_no_more_exact_than_the_picture():
    assert table_of(NUMBER, SHARE, Series("", "marker", [(0.618034, 0.381966)])) == {"": [("0.62", "38%")]}


def test_the_order_of_the_dots_does_not_say_whose_they_are():
    dots = [(0.9, 0.1), (0.2, 0.5), (0.4, 0.3)]
    assert table_of(NUMBER, SHARE, Series("", "dots", dots)) == table_of(NUMBER, SHARE, Series("", "dots", dots[::-1]))


def test_unnamed_dots_join_the_line_of_their_colour_and_a_guide_is_left_out():
    line = Series("Bet 3", "line", [(1, 0.2), (5, 0.6)], "you")
    dots = Series("", "dots", [(1, 0.2), (3, 0.4)], "you")
    guide = Series("", "dashed", [(2, 0), (2, 1)], "muted")
    assert table_of(FACES, SHARE, line, dots, guide) == {"Bet 3": [("1", "20%"), ("3", "40%"), ("5", "60%")]}


def test_a_smooth_curve_is_thinned_but_keeps_its_ends_and_its_peak():
    curve = Series("", "line", [(step / 100, 1 - abs(step - 62) / 100) for step in range(101)])
    rows = table_of(NUMBER, SHARE, curve)[""]
    assert len(rows) == 22
    assert {("0.00", "38%"), ("0.62", "100%"), ("1.00", "62%")} < set(rows)


def test_a_line_over_the_pots_keeps_every_pot():
    zigzag = Series("", "line", [(pot, pot % 3 / 4) for pot in range(1, 51)])
    assert len(table_of(Axis("Pot", 0, 50, "whole"), SHARE, zigzag)[""]) == 50


def test_only_the_shared_macro_draws_a_chart_so_that_each_has_its_table():
    drawers = [path.name for path in (ROOT / "templates").rglob("*.html") if "draw_chart" in path.read_text("utf-8")]
    assert drawers == ["charts.html"]


def test_the_table_of_a_widely_spread_class_does_not_round_the_answer():
    assert dict(tabulate(spread_chart([[3, 100]], 3.5, False)))["The answer"] == [("3.5", "0 to 2")]
