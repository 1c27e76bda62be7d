"""One walk of the tour, in the pseudo-language, for everything that must hold on every page."""

import re
from functools import partial

import pytest

from engine.core.language import ENGLISH
from engine.teaching.glossary import CUTOFF
from server.runtime.settings import Settings
from server.web import glossary
from server.web.languages import speak
from tests.support import pseudo
from tests.support.legs.plans import PLAN_WORDS
from tests.support.plain_words import unexplained
from tests.support.tour import NAMES, TOUR

TYPED = [*NAMES, *PLAN_WORDS, "Christopher Williams", "Late"]
NOT_PAGES = ("/static/<path:name>", "/healthz", ".csv", "/plan/file/<plan_key>", "/challenge/")
"""The last only ever shows the error page."""
VISITED = {}
"""The routes of each leg that this process has walked."""


@pytest.fixture
def settings(tmp_path):
    return Settings(tmp_path)


@pytest.fixture
def walk(app, monkeypatch):
    monkeypatch.setattr(glossary, "_word", lambda term: term.word.casefold())  # It has no brackets within a sentence.
    app.extensions["languages"]["en"] = pseudo.pseudo_language()
    yield partial(walked, app)
    speak(ENGLISH)


def walked(app, leg):
    pages = list(TOUR[leg](app))
    responses = [page.response for _, page in pages if page.status == 200]
    requests = [hop.request for response in responses for hop in (*response.history, response)]
    routes = app.url_map.bind("")
    VISITED[leg] = {routes.match(one.path, return_rule=True)[0].rule for one in requests if one.method == "GET"}
    return pages


def faults_of(html):
    yield from (f"in no message: {text}" for text in pseudo.untranslated(html, TYPED))
    yield from (f'lacks translate="no": {text}' for text in pseudo.unprotected(html, NAMES))
    yield from (f"not yet explained: {words}" for words in unexplained(re.sub("[⟦⟧]", "", html)))


@pytest.mark.slow
@pytest.mark.parametrize("leg", TOUR)
def test_every_word_is_translatable_every_name_is_not_and_every_term_is_explained(walk, leg):
    found = {}
    for label, page in walk(leg):
        assert page.attributes("lang")[0] == "uk", label
        found |= dict.fromkeys(set(faults_of(page.html)) - found.keys(), label)
    assert not found, "\n".join(f"{label}: {fault}" for fault, label in found.items())


@pytest.mark.slow
def test_the_tour_visits_every_route_that_shows_a_page(app, walk, seeded_secrets):
    """The games share their routes, so one game will do."""
    legs = [leg for leg in TOUR if not leg.endswith(("-dice", "-pot"))]
    for leg in legs:
        if leg not in VISITED:
            seeded_secrets.seed(leg)  # Its deals must not depend on which legs are left.
            walk(leg)
    visited = set().union(*(VISITED[leg] for leg in legs))
    pages = {rule.rule for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    missed = sorted(rule for rule in pages - visited if not rule.endswith(NOT_PAGES))
    assert not missed, "\n".join(missed)


@pytest.mark.parametrize("text", ["Zoë", "K7M2PQ", "http://192.168.1.2:8000"])
def test_a_name_code_or_address_that_a_browser_might_translate_would_be_found(text):
    assert pseudo.unprotected(f"<p>⟦See ⟧{text}</p>", NAMES)
    assert not pseudo.unprotected(f'<p translate="no">⟦See ⟧<b>{text}</b></p>', NAMES)


def test_a_word_counts_as_explained_only_from_its_explanation_on():
    assert not unexplained(f"<p>{CUTOFF.meaning}</p> Pick a cutoff.")
    assert len(unexplained(f"Pick a cutoff. <p>{CUTOFF.meaning}</p> A gap of 1e-14.")) == 3
