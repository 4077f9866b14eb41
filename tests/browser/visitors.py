"""Tabs for new visitors, in browsers that have already fetched and compiled the app's scripts."""

from urllib.parse import urlsplit

_VIEWPORT = {"width": 1366, "height": 768}
_MEDIA = {"color_scheme", "reduced_motion"}
_STORED = "async () => [document.cookie, localStorage.length, sessionStorage.length, await indexedDB.databases()]"


class Visitors:
    """Each visitor has a browser context to themselves, with no storage, cookies or history.

    Later tests use a context again, and it keeps only its caches. Its first tab, the opener, runs no script and stays
    open. A tab that is opened from there shares its process, and so the code that earlier tabs compiled.
    A context is used once if it is for another server, has options that cannot be set on a tab, or is Firefox's.
    """

    def __init__(self, browser, app):
        self._browser, self._app = browser, app
        self._idle, self._busy, self._used_once = [], [], []

    def new_tab(self, address, viewport=_VIEWPORT, **options):
        is_chromium = self._browser.browser_type.name == "chromium"
        if options.keys() - _MEDIA or urlsplit(address).netloc != urlsplit(self._app).netloc or not is_chromium:
            self._used_once.append(self._browser.new_context(viewport=viewport, **options))
            return self._used_once[-1].new_page()
        opener = self._idle.pop() if self._idle else self._new_opener()
        self._wipe(opener)
        self._busy.append(opener)
        with opener.expect_popup() as opened:
            opener.evaluate("window.open().opener = null")
        opened.value.set_viewport_size(viewport)
        opened.value.emulate_media(**options)
        return opened.value

    def leave(self):
        """Close the tabs of all the visitors."""
        while self._used_once:
            self._used_once.pop().close()
        while self._busy:
            opener = self._busy.pop()
            for page in opener.context.pages:
                if page is not opener:
                    page.close()
            self._idle.append(opener)

    def _new_opener(self):
        opener = self._browser.new_context(viewport=_VIEWPORT).new_page()
        opener.goto(f"{self._app}/_stcore/health")
        return opener

    def _wipe(self, opener):
        """What a tab stored as it closed may arrive after the wipe, so it is repeated until nothing is left."""
        for _ in range(50):
            session = opener.context.new_cdp_session(opener)
            session.send("Storage.clearDataForOrigin", {"origin": self._app, "storageTypes": "all"})
            session.detach()
            opener.context.clear_cookies()
            if (left := opener.evaluate(_STORED)) == ["", 0, 0, []]:
                return
            opener.wait_for_timeout(100)
        raise AssertionError(f"An earlier visitor's storage is still there: {left}")
