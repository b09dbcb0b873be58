import os
import shutil

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome")

# Tests check that bots learn, not how strong they get: that is for the benchmarks.
os.environ.setdefault("TCGKIT_EFFORT", "0.1")


@pytest.fixture(scope="module")
def browser():
    """Chromium, without which a test is skipped on a designer's machine, and fails in CI."""
    if not (chromium := next(filter(None, map(shutil.which, BROWSERS)), None)):
        missing = pytest.fail if os.environ.get("TCGKIT_NEEDS_BROWSER") else pytest.skip
        missing(f"no browser is on PATH; install one of {', '.join(BROWSERS)}")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
