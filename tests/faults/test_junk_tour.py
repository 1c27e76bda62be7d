"""Junk goes into every field that the tour's pages offer, and no form or field of the site may be missing from them."""

import re
from contextlib import closing
from http.cookies import SimpleCookie
from random import Random

import pytest

from tests.support.classroom import Teacher
from tests.support.homework import open_form, typed_questions
from tests.support.junk import SEED, Sender
from tests.support.rare_forms import rare_forms
from tests.support.records import PLAYERS_TABLES, all_records, put_back
from tests.support.server import ROOT
from tests.support.spoiling import CONTROL, spoil_page
from tests.support.tour import TOUR
from tests.support.web import Visitor

# The games share their routes, and test_junk_requests.py has each one's own fields. The rest are long legs.
LEFT_OUT = re.compile(r"-(dice|pot)$|^(full_class|lobby|running|drills|lesson|questions)")
LEGS = [*(leg for name, leg in TOUR.items() if not LEFT_OUT.search(name)), rare_forms]


def reader_of(app, page):
    """A browser with the cookie of the one that opened the page."""
    cookies = SimpleCookie(page.response.headers.get("Set-Cookie") or page.response.request.headers.get("Cookie", ""))
    reader = Visitor(app)
    if "oddsmith" in cookies:
        reader.client.set_cookie("oddsmith", cookies["oddsmith"].value)
    return reader


def names_in_templates():
    """Those that are spelled out. The rest come from a Field."""
    markup = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "templates").rglob("*.html"))
    return {re.sub(r"\d", "", name) for name in CONTROL.findall(markup) if "{" not in name}


@pytest.mark.slow
def test_junk_reaches_every_form_and_every_field(app, database):
    random = Random(SEED)
    empty = all_records(database)
    spoilt = set()
    with closing(Sender(app)) as sender:
        for leg in LEGS:
            for _, page in leg(app):
                spoil_page(sender, random, reader_of(app, page), page, spoilt)
            put_back(database, empty, [table.name for table in PLAYERS_TABLES])
    takes_forms = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    missed = takes_forms - {route for route, in_form, _ in spoilt if in_form}
    missed |= names_in_templates() - {name for *_, name in spoilt}
    sender.assert_no_faults()
    assert not missed, f"No junk reached {sorted(missed)}. Add their pages to the tour, or to rare_forms.py."


def test_a_homework_question_of_no_known_kind_is_shown_again(app):
    teacher = Teacher(app).open_class()
    open_form(teacher, "questions")
    page = teacher.submit(**typed_questions() | {"q0-question_kind": "", "remove": "q1-"})
    assert "What is one roll worth?" in page.text
