import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.downloads import FIREFOX_SAVES_IN
from tests.browser.driving import chromium_path, launch, serving, settle
from tests.browser.network import note_runs
from tests.browser.visitors import Visitors
from tests.conftest import unavailable

# A test's page lives too briefly to repay optimising its scripts, or collecting its garbage early.
_BRIEF_PAGES = (
    "--js-flags=--no-maglev --no-turbofan --no-flush-bytecode"
    " --single-threaded-gc --min-semi-space-size=64 --initial-old-space-size=512"
)
# Without a GPU, the pulse of Streamlit's placeholders takes the processor from the page that they stand in for.
_STILL_SKELETONS = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('[data-testid=stSkeleton] { animation: none !important }');
  document.adoptedStyleSheets.push(sheet);
}"""
# In Firefox, Playwright fills a box by setting its value, which React ignores. This makes a real edit of it.
_REAL_TYPING = """addEventListener('input', (event) => {
  if (event.isTrusted || !event.data) return;
  event.stopImmediatePropagation();
  const box = event.composedPath()[0];
  const text = box.value;
  box.value = '';
  document.execCommand('insertText', false, text);
}, true)"""
# Nor can it ask Firefox for dark colours, so the page's scripts are told that it did.
_PREFERS_DARK = """const match = window.matchMedia.bind(window);
window.matchMedia = (query) => match(query.replace('(prefers-color-scheme: dark)', 'all'))"""
_FIREFOX_PREFERENCES = {
    "dom.events.testing.asyncClipboard": True,  # a test may read the clipboard
    "browser.download.alwaysOpenPanel": False,  # that panel takes the focus, and the driver's clicks do not return it
}


def pytest_runtest_setup(item):
    if item.config.getoption("--firefox") and (marker := item.get_closest_marker("chromium_only")):
        pytest.skip(f"in Firefox, Playwright has no {marker.args[0]}")


@pytest.fixture(scope="session")
def browser(pytestconfig):
    with sync_playwright() as playwright:
        if pytestconfig.getoption("--firefox"):
            yield _firefox(playwright)
            return
        if not chromium_path(playwright):
            unavailable("no browser; install one with: .venv/bin/python -m playwright install chromium")
        yield launch(playwright, _BRIEF_PAGES)


def _firefox(playwright):
    """The one on the PATH, driven through WebDriver BiDi."""
    path = shutil.which("firefox") or shutil.which("firefox-esr")
    if not path:
        pytest.exit("There is no Firefox on the PATH.")
    return playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=path,
        downloads_path=FIREFOX_SAVES_IN,
        firefox_user_prefs=_FIREFOX_PREFERENCES,
    )


@pytest.fixture(scope="session")
def server_log(tmp_path_factory):
    return tmp_path_factory.mktemp("server") / "log.txt"


@pytest.fixture(scope="session")
def app(browser, server_log):
    """The address of the running app."""
    with serving(server_log) as (address, _):
        yield address


@pytest.fixture(scope="session")
def visitors(browser, app):
    return Visitors(browser, app)


@pytest.fixture
def visit(visitors, app, server_log, request):
    """visit("/trees") opens a page as a new visitor, at 1366 × 768. Keywords go to Playwright's new_context.

    With `beside`, it opens another tab in the browser of that page.

    Later tests use the page's context again, so put routes and scripts on the page and not on its context.

    The test fails if the server or the page logs an exception, or if the page asks any other host for anything.
    """
    faults = []
    logged = len(server_log.read_text())

    def open_page(path="/", prepare=None, beside=None, **options):
        address = path if path.startswith("http") else app + path
        page = beside.context.new_page() if beside else visitors.new_tab(address, **options)
        page.on("pageerror", lambda error: _is_refused_font(error.stack or "") or faults.append(error.stack))
        page.on("request", lambda asked: _is_ours(asked.url) or faults.append(asked.url))
        page.add_init_script(_STILL_SKELETONS)
        if request.config.getoption("--firefox"):
            page.add_init_script(_REAL_TYPING)
            if options.get("color_scheme") == "dark":
                page.add_init_script(_PREFERS_DARK)
        if request.node.get_closest_marker("nothing_ahead"):
            page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")
        if prepare:
            prepare(page)
        note_runs(page)  # last, so that it hears of a request before a slow line holds it
        page.goto(address)
        settle(page)
        return page

    yield open_page
    visitors.leave()
    assert faults == []
    assert "Traceback" not in server_log.read_text()[logged:], server_log.read_text()[logged:]


@pytest.fixture
def phone(browser):
    """phone(address) opens it in a new student's browser. The test fails as it does with `visit`."""
    contexts, faults = [], []

    def open_phone(address, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 390, "height": 844}, **options}))
        contexts[-1].on("weberror", lambda thrown: faults.append(thrown.error.stack))
        contexts[-1].on("request", lambda asked: _is_ours(asked.url) or faults.append(asked.url))
        page = contexts[-1].new_page()
        page.goto(address)
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert faults == []


def _is_refused_font(report):
    """Firefox reports it like an exception when a stopped server refuses a font, or its page goes away first."""
    refused, abandoned = "status=2152398861", "status=2152398850"
    return report.startswith("downloadable font: download failed") and (refused in report or abandoned in report)


def _is_ours(url):
    return url.startswith(("http://127.0.0.1:", "blob:", "data:"))
