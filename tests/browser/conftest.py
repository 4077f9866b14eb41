import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import chromium_path, launch, serving, settle
from tests.conftest import unavailable


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        if not chromium_path(playwright):
            unavailable("no browser; install one with: .venv/bin/python -m playwright install chromium")
        yield launch(playwright)


@pytest.fixture(scope="session")
def server_log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log.txt"


@pytest.fixture(scope="session")
def app(browser, server_log):
    """The address of the running app."""
    with serving(server_log) as (address, _):
        yield address


@pytest.fixture
def visit(browser, app, server_log, request):
    """visit("/trees") opens a page as a new visitor, at 1366 × 768. Keywords go to Playwright's new_context.

    With `beside`, it opens another tab in the browser of that page.

    The test fails if the server or the page logs an exception, or if the page asks any other host for anything.
    """
    contexts, faults = [], []
    logged = len(server_log.read_text())

    def open_page(path="/", prepare=None, beside=None, **options):
        if not beside:
            contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda asked: _is_ours(asked.url) or faults.append(asked.url))
        if request.node.get_closest_marker("nothing_ahead"):
            page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")
        if prepare:
            prepare(page)
        page.goto(path if path.startswith("http") else app + path)
        settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
    assert "Traceback" not in server_log.read_text()[logged:], server_log.read_text()[logged:]


def _is_ours(url):
    return url.startswith(("http://127.0.0.1:", "blob:", "data:"))
