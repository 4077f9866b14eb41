"""What a visitor sees while the server works, or is silent."""

from playwright.sync_api import expect

from pages.workspace.formats.links import link_token
from pages.workspace.scene import Scene
from tests.browser.driving import board_position, settle
from tests.browser.network import slow_line

WATCH = """() => {
    window.seen = [];
    const [board, view] = ["[data-testid=board]", ".iaa-live"].map((name) => document.querySelector(name));
    new MutationObserver(() => {
        const scores = view.querySelector("[data-testid=scores]");
        seen.push([board.dataset.points, scores.ariaBusy, scores.textContent.includes("±")].join());
    }).observe(view, { subtree: true, attributes: true, childList: true });
}"""


def test_a_forest_shows_its_boundary_before_its_scores_and_a_stalled_connection_says_so(visit):
    scene = Scene({"algorithm": "forest", "forest.n_trees": 100, "size": 300})
    page = visit(f"/?scene={link_token(scene, 'Playground')}", prepare=slow_line)
    page.evaluate(WATCH)
    page.mouse.click(*board_position(page, 0.4, 0.6))
    settle(page)
    assert list(dict.fromkeys(page.evaluate("seen"))) == ["300,false,true", "301,true,false", "301,false,true"]

    page.evaluate("window.delay = 7000")
    page.mouse.click(*board_position(page, 0.5, 0.7))
    notice = page.get_by_test_id("connection-notice")
    expect(notice).to_contain_text("Your drawing is safe", timeout=10_000)
    expect(page.locator(".iaa-legend")).to_have_text("")
    page.evaluate("window.delay = 0")
    settle(page)
    expect(notice).to_have_count(0)
    expect(page.locator(".iaa-legend")).to_contain_text("of 302")
