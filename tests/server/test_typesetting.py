import pytest
from flask import Response

from engine.core.messages import Name, say
from server.web.languages import shown_as_html
from server.web.typesetting import typeset as typeset_response


def typeset(text, mimetype="text/html"):
    return typeset_response(Response(text, mimetype=mimetype)).get_data(as_text=True)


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


def test_a_name_is_marked_only_where_markup_may_go():
    words = shown_as_html(say("{name} wins.", name=Name("<Hope>")))
    assert typeset(f'<title>{words}</title><p title="{words}">{words}</p>') == (
        '<title>&lt;Hope&gt; wins.</title><p title="&lt;Hope&gt; wins.">'
        '<bdi translate="no">&lt;Hope&gt;</bdi> wins.</p>'
    )


def test_a_download_is_left_alone():
    assert typeset("−$8.00", "text/csv") == "−$8.00"
