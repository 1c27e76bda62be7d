import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import PHONE, launch, new_page
from tests.support.server import SeededServer

expect.set_options(timeout=30_000)  # As long as an action waits.


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with SeededServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def server(shared_server, request):
    shared_server.seed(request.node.nodeid)
    return shared_server


@pytest.fixture
def open_page(browser, server):
    """Opens an address as a new person, with a profile of their own."""
    pages = []

    def opened(path, viewport=PHONE, url=server.url, **options):
        pages.append(new_page(browser, url, viewport, **options))
        pages[-1].goto(path)
        return pages[-1]

    yield opened
    for page in pages:
        page.context.close()
