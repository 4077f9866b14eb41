"""The network, watched or slowed from inside the page."""

from playwright.sync_api import Page

_DELAY = """
window.delay = 0;
window.socketDue = 0;  // when the last message is sent
const send = WebSocket.prototype.send;
const unsent = [];  // a socket keeps its messages in order, and timers on a busy machine do not
WebSocket.prototype.send = function (message) {
  if (!window.delay && !unsent.length) return send.call(this, message);
  const now = performance.now();
  unsent.push(send.bind(this, message.slice()));
  socketDue = Math.max(socketDue + 1, now + window.delay);
  setTimeout(() => unsent.shift()(), socketDue - now);
};
const fetchNow = window.fetch;
window.fetch = async (...request) => {
  if (window.delay) await new Promise((due) => setTimeout(due, window.delay));
  return fetchNow(...request);
};
"""


_LOSE_ANSWERS = """(route) => {
  const fetchNow = window.fetch;
  window.fetch = async (address, options) => {
    const answer = await fetchNow(address, options);
    if (!String(address).endsWith(`/api/${route}`)) return answer;
    window.answerLost = true;
    return new Promise(() => {});
  };
}"""

_NOTE_RUNS = """{
  const RERUN_SCRIPT = (11 << 3) | 2;  // how that kind of Streamlit's BackMsg begins
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    if (message[0] === RERUN_SCRIPT) document.documentElement.toggleAttribute('data-outdated', true);
    return send.call(this, message);
  };
}"""


def note_runs(page: Page) -> None:
    """Call before loading. Streamlit says "not running" until its server answers, which would let `settle` end early.

    So the page is marked as outdated when any run is asked for. The app removes the mark at the end of a run.
    """
    page.add_init_script(_NOTE_RUNS)


def lose_answers(page: Page, route: str) -> None:
    """Until the next load, requests to this route reach the server, and its answers never come."""
    page.evaluate(_LOSE_ANSWERS, route)


def slow_line(page: Page) -> None:
    """Call before loading. Each round trip, on the socket or to a route, then takes `window.delay` ms longer."""
    page.add_init_script(_DELAY)
