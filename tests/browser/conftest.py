import os

import pytest
from playwright.sync_api import expect

from tests import serving

expect.set_options(timeout=20_000)


def require(program, name):
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")
    return program


@pytest.fixture(scope="session")
def browser():
    require(serving.find_chromium(), "Chromium")
    with serving.chromium() as started:
        yield started


@pytest.fixture(scope="session")
def server(browser):
    with serving.app() as started:
        yield started.url


@pytest.fixture
def visitor(browser):
    """Opens an address as a new visitor. No page may ask any other host for anything."""
    contexts, requests = [], []

    def open_as_new(url, width=1440):
        context = browser.new_context(viewport={"width": width, "height": 1600})
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.on("request", lambda request: requests.append(request.url))
        contexts.append(context)
        return serving.visit(context.new_page(), url) if url else context.new_page()

    yield open_as_new
    for context in contexts:
        context.close()
    ours = ("http://127.0.0.1:", "http://localhost:", "blob:", "data:")
    assert [url for url in requests if not url.startswith(ours)] == []
