import pytest

from engine.games import GAMES

FIRST_PAGES = ["/", "/daily", *(f"/{part}/{game}" for part in ("play", "run") for game in GAMES)]


@pytest.mark.parametrize("path", FIRST_PAGES)
def test_a_first_visit_is_under_45_kb_and_a_second_fetches_only_the_page(open_page, path):
    page = open_page("about:blank")
    fetched = []
    page.on("requestfinished", lambda request: fetched.append(request))
    assert page.goto(path, wait_until="networkidle").ok
    sizes = [request.sizes() for request in fetched]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{path}: {total:,} bytes in {len(sizes)} requests")
    assert 20_000 < total < 45_000
    page.goto("about:blank")
    page.goto(path, wait_until="networkidle")
    assert page.evaluate("performance.getEntriesByType('resource').filter((entry) => entry.transferSize).length") == 0
