import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.report.pages import meeting, meeting_report


# Playwright holds the thread's event loop while it runs, so it must not outlive this package.
@pytest.fixture(scope="package")
def tab(pytestconfig):
    name = pytestconfig.getoption("browser")
    program = shutil.which(name)
    if program is None:
        pytest.skip(f"{name} is not on PATH")
    with sync_playwright() as playwright:
        # Without this channel, Playwright drives only a Firefox of its own making. With it,
        # Playwright 1.66 sends a command that Firefox 157 does not know yet, and 1.64 works.
        channel = "moz-firefox" if name == "firefox" else None
        browser = getattr(playwright, name).launch(channel=channel, executable_path=program)
        yield browser.new_page(has_touch=name == "chromium")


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
        "request": lambda r: r.url.startswith(tmp_path.as_uri()) or trouble.append(r.url),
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
