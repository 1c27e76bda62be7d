import csv
import io

import numpy as np
import pytest

from server.web.spreadsheet import Quoted, csv_chunks, csv_download


def cells(row, semicolons=False, read_with=None):
    text = "".join(csv_chunks(["h"], [row], semicolons))
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=read_with or (";" if semicolons else ",")))[1]


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t", "\r", "  =", "\uff1d", "\u3000\uff20", "\u200b=", "\n="])
def test_text_that_could_run_stays_text(start):
    assert cells([f"{start}1+1"]) == [f"'{start}1+1"]


def test_a_formula_cannot_hide_behind_the_other_separator():
    assert cells(["a;=1"], read_with=";") == ["a", "'=1"]


def test_numbers_stay_numbers_and_plain_text_is_untouched():
    row = [-3, np.float64(-0.25), np.int64(7), None, 'Zoë "Z", 1.5']
    assert cells(row) == ["-3", "-0.25", "7", "", 'Zoë "Z", 1.5']
    assert cells(row, semicolons=True) == ["-3", "-0,25", "7", "", 'Zoë "Z", 1.5']


def test_values_that_are_equal_but_written_differently_stay_so():
    rows = [["007", 10**15, 1], [Quoted("007"), 10**15, True], ["007", 1e15, 1.0]]
    lines = "".join(csv_chunks(["h"], rows)).split()[1:]
    assert lines == ["007,1000000000000000,1", '"007",1000000000000000,1', "007,1e+15,1"]


def test_a_download_is_streamed_with_a_byte_order_mark_and_a_safe_name(app):
    rows = iter([number] for number in range(50_000))
    with app.test_request_context():
        response = csv_download('../Zoë\'s "class"\r\n', ["n"], rows)
        assert next(response.iter_encoded()).startswith(b"\xef\xbb\xbfn\r\n0\r\n")
        response.close()
    assert next(rows, None) is not None
    assert response.headers["Content-Disposition"] == 'attachment; filename="zoe-s-class.csv"'
