from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser import driver

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def address():
    with driver.server() as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def page(browser):
    """Tests share a browser tab, since a second load takes half the time. Each is a new session."""
    with browser.new_page() as page:
        page.add_init_script(driver.WATCH_CANVASES)
        yield page


@pytest.fixture
def stage(page, address):
    """A newly opened page. Every test also shows that it has no error and asks no other host."""
    errors, hosts = [], set()
    watchers = {
        "pageerror": lambda error: errors.append(error.stack),
        "request": lambda request: hosts.add(urlsplit(request.url).hostname),
    }
    for event, watcher in watchers.items():
        page.on(event, watcher)
    page.set_viewport_size(driver.PROJECTOR)
    page.emulate_media(color_scheme="light", reduced_motion="no-preference")
    page.mouse.move(0, 0)
    yield driver.Stage(page, address)
    exceptions = page.get_by_test_id("stException").count()
    for event, watcher in watchers.items():
        page.remove_listener(event, watcher)
    page.goto(f"{address}/_stcore/health")  # so that nothing plays on behind the next test
    assert (errors, exceptions, hosts - {None}) == ([], 0, {"localhost"})
