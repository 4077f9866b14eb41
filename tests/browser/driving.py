"""Starting the app and Chromium, and driving the live view. The benchmarks use these too."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, Playwright, expect

ROOT = Path(__file__).resolve().parents[2]
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=20_000)


@contextmanager
def serving(
    log: Path,
    *flags: str,
    command: Sequence[str] = (sys.executable, "-m", "streamlit", "run", "app.py"),
    prefix: str = "",
    cwd: Path = ROOT,
    env: Mapping[str, str] | None = None,
    port: int = 0,
) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """Run the app on this loopback port or a free one, with its output in the file `log`. Yields (address, process)."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind(("127.0.0.1", port))
        port = probe.getsockname()[1]
    address = f"http://127.0.0.1:{port}" + (f"/{prefix}" if prefix else "")
    flags = (*flags, f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true")
    with Path(log).open("w") as output:
        server = subprocess.Popen(
            [*command, *flags, f"--server.baseUrlPath={prefix}"], cwd=cwd, env=env, stdout=output, stderr=output
        )
    try:
        _await_health(address, server, log)
        yield address, server
    finally:
        server.kill()
        server.wait()


def _await_health(address: str, server: subprocess.Popen[bytes], log: Path) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 90
    while server.poll() is None and time.monotonic() < deadline:
        try:
            direct.open(f"{address}/_stcore/health", timeout=5).close()
            return
        except OSError:
            time.sleep(0.1)
    raise RuntimeError(f"The app did not start:\n{Path(log).read_text()}")


def chromium_path(playwright: Playwright) -> str | None:
    """$CHROMIUM, one on the PATH, or Playwright's own; None if there is none. The headless shell is the quickest."""
    names = [os.environ.get("CHROMIUM"), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    found = (shutil.which(name) for name in [*names, playwright.chromium.executable_path] if name)
    return next(filter(None, found), None)


def launch(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(executable_path=chromium_path(playwright), args=[*QUIET, *flags])


def settle(page: Page) -> None:
    """Wait until the script has run, the work is kept, and every live view shows the frame for its present setting."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.wait_for_function(
        """() => document.querySelector('[data-work] .st-key-iaa-page')
            && !document.documentElement.matches('[data-keeping], [data-outdated], [data-sending], [data-holding]')
            && document.querySelector('[data-test-script-state=notRunning]')
            && !document.querySelector('.stApp [data-testid=stSkeleton], .iaa-figure[aria-busy=true]')
            && [...document.querySelectorAll('.st-key-iaa-lecture-player')]
                .every((player) => player.querySelector('[data-slide][aria-busy=false]')
                    && !player.querySelector('.iaa-live[aria-busy=true]'))
            && [...document.querySelectorAll('[class*=st-key-iaa-live-]')]
                .every((view) => view.querySelector('.iaa-live[aria-busy=false]'))""",
        polling=30,  # by default it asks in every frame, which keeps the browser making frames
        timeout=40_000,
    )


def open_tab(page: Page, name: str) -> None:
    tab = page.get_by_role("tab", name=name, exact=True)
    tab.click()
    page.get_by_role("tabpanel", name=name, exact=True).locator(".iaa-live").wait_for()
    settle(page)


def open_share(page: Page, tab: str) -> None:
    page.get_by_role("button", name="Share", exact=True).click()
    page.get_by_role("tab", name=tab).click()


def upload_input(page: Page) -> Locator:
    """That of Upload, in the menu."""
    return page.locator(".st-key-iaa-menu input[type=file]")


def choose(page: Page, label: str, option: str) -> None:
    """Pick an option of a choice in the live view. A few short options are shown side by side, and not in a menu."""
    choice = page.get_by_label(label, exact=True)
    if choice.get_attribute("role") == "radiogroup":
        choice.get_by_role("radio", name=option, exact=True).check()
    else:
        choice.select_option(option)
    settle(page)


def board_position(page: Page, across: float, up: float) -> tuple[float, float]:
    """The page's pixel at these shares of the plot, from its bottom left."""
    board = page.get_by_test_id("board").first
    box, plot = board.bounding_box(), board.get_attribute("data-plot")
    assert box is not None
    assert plot is not None
    left, top, width, height = map(float, plot.split())
    return box["x"] + left + across * width, box["y"] + top + (1 - up) * height


def slider_position(slider: Locator, share: float) -> tuple[float, float]:
    """The page's pixel at this share of a live slider's track."""
    box = slider.bounding_box()
    assert box is not None
    return box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2
