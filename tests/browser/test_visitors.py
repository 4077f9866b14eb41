"""The tests' own browsers: what one visitor leaves, the next must not find."""

from tests.browser.visitors import Visitors

LEAVE_TRACES = """async () => {
  document.cookie = 'a=1; max-age=1000';
  localStorage.a = sessionStorage.a = window.a = window.name = 1;
  history.pushState(1, '');
  await new Promise((done) => { indexedDB.open('a').onsuccess = done; });
  onpagehide = () => { localStorage.late = 1; indexedDB.open('late'); };
}"""
TRACES = """async () => [
  document.cookie.includes('a=1'), localStorage.length, sessionStorage.length, window.a, window.name, window.opener,
  history.state, navigation.canGoBack, (await indexedDB.databases()).length,
  innerWidth !== 1366, matchMedia('(prefers-color-scheme: dark)').matches,
].filter(Boolean)"""


def test_a_context_that_is_used_again_holds_nothing_of_its_last_visitor(browser, app):
    visitors, address = Visitors(browser, app), f"{app}/_stcore/health"
    first = visitors.new_tab(address, viewport={"width": 390, "height": 844}, color_scheme="dark")
    first.goto(address)
    first.evaluate(LEAVE_TRACES)
    assert len(first.evaluate(TRACES)) == 10
    visitors.leave()
    second, third = visitors.new_tab(address), visitors.new_tab(address)
    assert second.context is first.context is not third.context
    second.goto(address)
    assert second.evaluate(TRACES) == []
    for page in second, third:
        page.context.close()
