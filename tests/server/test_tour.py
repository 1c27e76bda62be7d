import pytest

from server.runtime.settings import Settings
from tests.support.tour import TOUR

NOT_PAGES = ("/static/<path:name>", "/healthz", ".csv", "/challenge/")  # The last only ever shows the error page.


@pytest.fixture
def settings(tmp_path, seeded_secrets):
    return Settings(tmp_path)


@pytest.mark.slow
def test_the_tour_visits_every_route_that_shows_a_page(app):
    """The games share their routes, so one game will do."""
    legs = [leg for name, leg in TOUR.items() if not name.endswith(("-dice", "-pot"))]
    responses = [page.response for leg in legs for _, page in leg(app)]
    requests = [
        hop.request for response in responses if response.status_code == 200 for hop in (*response.history, response)
    ]
    routes = app.url_map.bind("")
    visited = {routes.match(request.path, return_rule=True)[0].rule for request in requests if request.method == "GET"}
    pages = {rule.rule for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    assert {rule for rule in pages - visited if not rule.endswith(NOT_PAGES)} == set()
