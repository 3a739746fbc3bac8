"""The system's Chromium, driven by Playwright."""

import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

PHONE, DESKTOP = 360, 1280
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


# For a module only: while Playwright runs, so does an event loop, and a second can't start.
@pytest.fixture(scope="module")
def chromium():
    # The headless shell opens a page three times as fast.
    path = next(filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need chromium on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """Opens an address. The page lists its `requests_made`, and its `errors`: console, script and loading."""

    def visit(address, width=DESKTOP, **options):
        context = stack.enter_context(chromium.new_context(viewport={"width": width, "height": 720}, **options))
        page = context.new_page()
        page.requests_made, page.errors = [], []
        page.on("request", lambda request: page.requests_made.append(request.url))
        page.on("requestfailed", lambda request: page.errors.append(f"{request.url}: {request.failure}"))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.goto(address)
        return page

    with ExitStack() as stack:
        yield visit
