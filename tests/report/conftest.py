import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.report.pages import meeting, meeting_report


# Playwright holds the thread's event loop while it runs, so it must not outlive its module.
@pytest.fixture(scope="module")
def tab():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page()


@pytest.fixture
def show(tab, tmp_path):
    """Opens a report. The test fails if the page logs an error, or asks for anything else."""
    tab.set_viewport_size({"width": 1280, "height": 720})
    tab.set_default_timeout(10_000)
    file = tmp_path / "report.html"
    trouble = []
    listeners = {
        "console": lambda message: trouble.append(message.text),
        "pageerror": lambda error: trouble.append(error.message),
        "request": lambda r: r.url.startswith(file.as_uri()) or trouble.append(r.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def opened(html, fragment=""):
        file.write_text(html, encoding="utf-8")
        tab.goto(file.as_uri() + fragment)
        return tab

    yield opened
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert trouble == []


@pytest.fixture
def hundred_chunks(tmp_path):
    return meeting_report(tmp_path, meeting(200), None, chunk_size=2)
