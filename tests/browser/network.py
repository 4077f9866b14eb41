"""A slow network, made inside the page."""

from playwright.sync_api import Page

_DELAY = """
window.socketDelay = 0;
const send = WebSocket.prototype.send;
window.socketDue = 0;  // when the last message is sent
WebSocket.prototype.send = function (message) {
  const now = performance.now();
  if (!window.socketDelay && socketDue < now - 50) return send.call(this, message);
  const copy = message.slice();
  socketDue = Math.max(socketDue + 1, now + window.socketDelay);  // keeps messages in order
  setTimeout(() => send.call(this, copy), socketDue - now);
};
"""


def delay_sockets(page: Page) -> None:
    """Call before loading. Each round trip then takes `window.socketDelay` ms longer."""
    page.add_init_script(_DELAY)
