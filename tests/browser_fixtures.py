"""The system's browser: Chromium, unless RULEPRESS_BROWSER says firefox or webkit."""

import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from webkit import webkit_page

PHONE, DESKTOP = 360, 1280
HEIGHT = 720
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
ENGINE = os.environ.get("RULEPRESS_BROWSER", "chromium")
PROGRAMS = {
    # The headless shell opens a page three times as fast.
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser"),
    "firefox": ("firefox-esr", "firefox"),
    "webkit": ("WebKitWebDriver",),
}


def _program():
    path = next(filter(None, map(shutil.which, PROGRAMS[ENGINE])), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Browser tests need {PROGRAMS[ENGINE][0]} on PATH.")
    return path


def new_context(browser, width=DESKTOP, **options):
    if ENGINE == "firefox" and (options.get("java_script_enabled") is False or options.get("has_touch")):
        pytest.skip("Playwright can neither tap the system's Firefox nor turn off its JavaScript.")
    return browser.new_context(viewport={"width": width, "height": HEIGHT}, **options)


def go_back(page, address):
    """Playwright waits in vain for a page that Firefox brings back whole, so there it is opened again."""
    return page.goto(address) if ENGINE == "firefox" else page.go_back()


# There must be only one: while Playwright runs, so does an event loop, and a second can't start.
@pytest.fixture(scope="session")
def browser():
    if ENGINE == "webkit":
        pytest.skip("Playwright can't drive the system's WebKit.")
    path = _program()
    with sync_playwright() as playwright:
        if ENGINE == "firefox":
            browser = playwright.firefox.launch(executable_path=path, channel="moz-firefox")
        else:
            browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def phone(request):
    """A narrow page that can `goto` and `evaluate`, in any of the three."""
    if ENGINE == "webkit":
        with webkit_page(_program(), PHONE, HEIGHT) as page:
            yield page
    else:
        with new_context(request.getfixturevalue("browser"), PHONE) as context:
            yield context.new_page()


@pytest.fixture
def visit(browser):
    """Opens an address. The page lists its `requests_made`, and its `errors`: console, script and loading."""

    def visit(address, width=DESKTOP, **options):
        page = stack.enter_context(new_context(browser, width, **options)).new_page()
        page.requests_made, page.errors = [], []
        page.on("request", lambda request: page.requests_made.append(request.url))
        page.on("requestfailed", lambda request: page.errors.append(f"{request.url}: {request.failure}"))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.goto(address)
        return page

    with ExitStack() as stack:
        yield visit
