"""What Community Cloud does to an app: it frames it, adds buttons to it, and replaces its files while it runs."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ROOT, board_position, serving, settle

pytestmark = pytest.mark.nothing_ahead

ICON = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'/%3E"
VIEWER = [{"key": "fork", "label": "Fork"}, {"key": "github", "icon": ICON}]
OWNER = [{"key": "share", "label": "Share"}, *({"key": key, "icon": ICON} for key in ("star", "edit", "github"))]
COVERED = """async () => {
    await new Promise((laidOut) => requestAnimationFrame(() => requestAnimationFrame(laidOut)));
    const seen = (selector) => [...document.querySelectorAll(selector)]
        .filter((each) => each.checkVisibility({ opacityProperty: true }));
    const theirs = seen("[data-testid=stHeader] button").map((button) => button.getBoundingClientRect());
    const ours = seen("[data-testid=stMain] :is(a, button, label, select, .iaa-folded b)");
    return ours.filter((each) => {
        const { left, right, top, bottom } = each.getBoundingClientRect();
        return theirs.some((other) => {
            const [x, y] = [Math.max(left, other.left) + 1, Math.max(top, other.top) + 1];
            const shared = x < Math.min(right, other.right) && y < Math.min(bottom, other.bottom);
            return shared && document.elementFromPoint(x, y).closest("[data-testid=stHeader]");
        });
    }).map((each) => each.ariaLabel ?? each.textContent);
}"""


def test_none_of_the_hosts_buttons_covers_one_of_ours(visit, app):
    page = visit("/data")
    page.route(f"{app}/_stcore/host-config", lambda route: route.fulfill(json={"allowedOrigins": [app]}))
    page.goto(f"{app}/_stcore/health")
    page.set_content(
        f'<body style="margin:0"><iframe src="{app}" style="border:0;position:fixed;width:100%;height:100%">'
    )
    page.frame_locator("iframe").get_by_test_id("board").wait_for()
    frame = page.frames[1]

    def check_every_width():
        settle(frame)
        for items in VIEWER, OWNER:
            page.evaluate(
                "(items) => frames[0].postMessage({ stCommVersion: 1, type: 'SET_TOOLBAR_ITEMS', items })", items
            )
            expect(frame.get_by_test_id("stToolbarActionButton")).to_have_count(len(items))
            for width in (320, 360, 390, 768, 1024, 1100, 1280, 1440, 1920, 1366):
                page.set_viewport_size({"width": width, "height": 768})
                frame.wait_for_function("(width) => innerWidth === width", arg=width)
                assert frame.evaluate(COVERED) == [], (items[0], width)

    check_every_width()
    frame.get_by_test_id("diagram").locator(".iaa-fill").click()
    assert frame.evaluate(COVERED) == []
    page.keyboard.press("Escape")
    frame.get_by_text("Large text").click()
    frame.get_by_role("link", name="Practice").click()
    expect(frame.locator("html")).to_have_css("font-size", "20px")
    check_every_width()
    frame.add_style_tag(content=".stApp .st-key-iaa-menu { padding-right: 2.5rem !important }")
    assert "Share" in "".join(frame.evaluate(COVERED))


def test_after_a_push_python_and_javascript_of_two_versions_never_meet(visit, tmp_path):
    for name in ("pages", "iaa_core", "data", ".streamlit"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "app.py", tmp_path)
    script, python = tmp_path / "pages/shell/web/main.js", tmp_path / "pages/practice/page.py"

    def versions(page):
        page.get_by_role("link", name="Practice").click()
        return page.get_by_role("tab").first.inner_text(), page.evaluate("window.pushed")

    with ExitStack() as servers:
        address, server = servers.enter_context(serving(tmp_path / "log", cwd=tmp_path))
        page = visit(address)
        page.mouse.click(*board_position(page, 0.5, 0.5))
        settle(page)
        script.write_text(script.read_text("utf-8") + "window.pushed = true;", "utf-8")
        python.write_text(python.read_text("utf-8").replace("Solve a problem", "Pushed"), "utf-8")
        newcomer = visit(address)
        assert versions(newcomer) == ("Solve a problem", None)
        newcomer.close()

        server.kill()
        server.wait()
        with page.expect_event("load", timeout=90_000):
            servers.enter_context(serving(tmp_path / "log", cwd=tmp_path, port=int(address.rpartition(":")[2])))
        expect(page.get_by_test_id("board")).to_have_attribute("data-points", "201")
        assert versions(page) == ("Pushed", True)
