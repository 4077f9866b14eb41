"""The files that a page saves, in either browser."""

import tempfile
import time
from pathlib import Path

_FOLDER = tempfile.TemporaryDirectory(prefix="iaa-downloads-")
FIREFOX_SAVES_IN = Path(_FOLDER.name)
_SECONDS = 60


def download(button):
    """Click it. Returns the path of the file that arrives, which has the name that the page gave it."""
    page, folder = button.page, Path(tempfile.mkdtemp(dir=_FOLDER.name))
    if page.context.browser.browser_type.name != "chromium":
        before = set(FIREFOX_SAVES_IN.iterdir())
        button.click()
        path = _new_file(page, before)
        return path.rename(folder / path.name)
    with page.expect_download(timeout=1000 * _SECONDS) as pending:
        button.click()
    pending.value.save_as(path := folder / pending.value.suggested_filename)
    return path


def _new_file(page, before):
    """Firefox gives no id to the download of a link, so Playwright drops the event, and we watch the folder."""
    deadline = time.monotonic() + _SECONDS
    while time.monotonic() < deadline:
        new = set(FIREFOX_SAVES_IN.iterdir()) - before
        # Firefox writes a .part file, which then takes the place of an empty one.
        whole = [path for path in new if path.suffix != ".part" and path.stat().st_size]
        if whole:
            return whole[0]
        page.wait_for_timeout(50)
    raise AssertionError("No file was saved.")
