"""Chromium, driven by Playwright. Any error in a page's console fails the test."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.api.running import Service, population

expect.set_options(timeout=30_000)  # only so that a fault cannot hang the tests


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session, as Playwright holds the thread's event loop meanwhile."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("the browser tests need Chromium, and `chromium` is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])


@pytest.fixture
def console():
    """The page's errors. A test that provokes one takes it off the list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def page(browser, console, serve):
    """It takes `serve` so as to be closed before any service that it is still talking to."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        tab = context.new_page()
        tab.on("console", lambda message: message.type == "error" and console.append(message.text))
        tab.on("pageerror", lambda error: console.append(error.stack))
        yield tab


@pytest.fixture(scope="package")
def parish(browser, tmp_path_factory):
    with Service("serve", "--data", tmp_path_factory.mktemp("parish") / "store") as service:
        service.submit_lines(population(1500))
        yield service
        assert "Traceback" not in service.log
