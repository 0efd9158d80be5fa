import os
import shutil
from urllib.parse import urlsplit

import pytest
from hypothesis import settings

from course_lib.language import in_language

settings.register_profile("course", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("course")

QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def require(found, reason):
    """Skip a test that needs a missing program, except in CI, which must run everything."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return found


def find_chromium():
    names = (os.environ.get("COURSE_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(autouse=True)
def english():
    with in_language("en"):
        yield


@pytest.fixture(scope="module")
def browser():
    # Not for the whole run: Playwright keeps an event loop going, and the notebook runner starts its own.
    from playwright.sync_api import sync_playwright

    path = require(find_chromium(), "needs Chromium on PATH, or a Chrome or Edge program named in COURSE_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)


@pytest.fixture
def page(browser):
    """A page that fails its test on a console error or a request that leaves the machine."""
    problems = []

    def note_outside(request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname not in ("localhost", "127.0.0.1"):
            problems.append(f"outside request: {request.url}")

    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", note_outside)
        yield page
        assert not problems
