import pytest

from engine.games import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_a_first_visit_is_at_most_60_kb_and_a_second_fetches_only_the_page(open_page, game):
    page = open_page("about:blank")
    fetched = []
    page.on("requestfinished", lambda request: fetched.append(request))
    page.goto(f"/play/{game}", wait_until="networkidle")
    sizes = [request.sizes() for request in fetched]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{game}: {total:,} bytes in {len(sizes)} requests")
    assert 20_000 < total <= 60_000
    page.goto(f"/play/{game}?seat=2", wait_until="networkidle")
    assert page.evaluate("performance.getEntriesByType('resource').filter((entry) => entry.transferSize).length") == 0
