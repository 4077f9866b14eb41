"""A slow network, made inside the page."""

from playwright.sync_api import Page

_DELAY = """
window.socketDelay = 0;
const send = WebSocket.prototype.send;
let due = 0;
WebSocket.prototype.send = function (message) {
  const now = performance.now();
  if (!window.socketDelay && due < now - 50) return send.call(this, message);
  const copy = message.slice();
  due = Math.max(due + 1, now + window.socketDelay);  // keeps messages in order
  setTimeout(() => send.call(this, copy), due - now);
};
"""


def delay_sockets(page: Page) -> None:
    """Call before loading. Each round trip then takes `window.socketDelay` ms longer."""
    page.add_init_script(_DELAY)
