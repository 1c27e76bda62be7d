import pytest
from flask import Response

from server.web.typesetting import keep_amounts_whole


def typeset(text, mimetype="text/html"):
    return keep_amounts_whole(Response(text, mimetype=mimetype)).get_data(as_text=True)


def test_a_signed_amount_is_kept_whole():
    assert typeset("<p>From +$1,000.50 to −$8.00.</p>") == (
        '<p>From <span class="whole">+$1,000.50</span> to <span class="whole">−$8.00.</span></p>'
    )


@pytest.mark.parametrize(
    "html",
    [
        '<a title="−$8.00">$8.00</a>',
        "<svg><title>Fees</title><text>−$8.00</text></svg>",
        "<title>−$8.00</title>",
        "<textarea>−$8.00</textarea>",
        "<bdi>+$1</bdi>",
    ],
)
def test_no_markup_goes_where_it_would_show_or_do_harm(html):
    assert typeset(html) == html


def test_a_download_is_left_alone():
    assert typeset("−$8.00", "text/csv") == "−$8.00"
