"""Hiding a page until its style sheet has come.

Streamlit fetches the code for `st.html` and for components only after it has drawn the rest of the page. So a rule
that they carry comes too late, and this one travels in the HTML of the page itself.
"""

from __future__ import annotations

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.shell.component import STYLE_WHILE_LOADING
from pages.workspace.formats.document import PAGES

_STYLED = f"<style>{STYLE_WHILE_LOADING}</style></head>".encode()
_NOT_PLAIN = (b"accept-encoding", b"if-", b"range")  # the starts of headers that ask for less than the whole text


class HiddenUntilStyled:
    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app, self._paths = app, {prefix, *(f"{prefix}/{page.lower()}" for page in PAGES)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "GET" or scope["path"].rstrip("/") not in self._paths:
            await self._app(scope, receive, send)
            return
        messages: list[Message] = []

        async def collect(message: Message) -> None:
            messages.append(message)

        plain = [header for header in scope["headers"] if not header[0].startswith(_NOT_PLAIN)]
        await self._app({**scope, "headers": plain, "extensions": {}}, receive, collect)
        start, *parts = messages
        body = b"".join(part["body"] for part in parts).replace(b"</head>", _STYLED, 1)
        MutableHeaders(scope=start)["Content-Length"] = str(len(body))
        await send(start)
        await send({"type": "http.response.body", "body": body})
