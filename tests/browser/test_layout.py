"""The menu's one row, Large text, the phone's layout and the presenter's clicker."""

import json
import re

import pytest
from playwright.sync_api import expect

from iaa_core.catalog import ALGORITHMS
from pages.lessons.contents import LESSONS, entries
from pages.lessons.tab import TabGroup
from pages.workspace.formats.document import PAGES
from pages.workspace.formats.links import link_token
from pages.workspace.formats.settings import PERSONAL
from pages.workspace.scene import Scene
from tests.browser.driving import ROOT, choose, open_tab, settle

pytestmark = pytest.mark.nothing_ahead

MEASURING = ROOT / "tests" / "browser" / "measuring.js"
PHONES = ({"width": 390, "height": 844}, {"width": 360, "height": 640})


def measured(page, name):
    return page.evaluate(f"measuring.{name}()")


def with_measuring(page):
    page.add_init_script(path=MEASURING)


def go_to(page, title):
    if (menu := page.get_by_role("button", name="Menu", exact=True)).is_visible():
        menu.click()
    page.locator(".st-key-iaa-menu").get_by_role("link", name=title, exact=True).click()
    expect(page.locator(".st-key-iaa-here")).to_have_text(title)
    settle(page)


def every_screen(page):
    """From the Playground, show each algorithm and then each tab of each lesson, and yield its name."""
    for key in ALGORITHMS:
        choose(page, "Algorithm", key)
        yield key
    for title, tabs in LESSONS.items():
        go_to(page, title)
        for tab in tabs:
            open_tab(page, tab.title)
            for inner in tab.tabs.values() if isinstance(tab, TabGroup) else [tab]:
                if inner is not tab:
                    open_tab(page, inner.title)
                yield f"{title}: {inner.title}"


def switch_large_text(page):
    page.get_by_text("Large text").click()


def expect_large_text(page):
    expect(page.locator(".iaa-body").first).to_have_css("font-size", "20px")


def test_large_text_enlarges_every_screen_and_loses_nothing(visit):
    page = visit(prepare=with_measuring)
    switch_large_text(page)
    expect_large_text(page)
    faults = {name: measured(page, "faultsOfLargeText") for name in every_screen(page)}
    assert len(faults) == len(ALGORITHMS) + len(list(entries()))
    assert {name: found for name, found in faults.items() if found} == {}


def test_large_text_outlasts_a_link_back_a_reload_and_a_new_tab(visit, app):
    def open_link(algorithm):
        page.goto(f"{app}/?scene={link_token(Scene({'algorithm': algorithm}), 'Playground')}")
        expect(page.get_by_label("Algorithm")).to_have_value(algorithm)
        settle(page)

    page = visit()
    open_link("svm")
    open_link("logistic")
    switch_large_text(page)
    expect_large_text(page)
    settle(page)
    page.go_back()  # to a place that was left before Large text was on
    expect(page.get_by_label("Algorithm")).to_have_value("svm")
    expect_large_text(page)
    open_link("bayes")
    expect_large_text(page)
    page.reload()
    expect_large_text(page)
    expect_large_text(visit("/svm", beside=page))


def test_the_browser_knows_which_settings_are_personal():
    assert f"PERSONAL = {json.dumps(PERSONAL)};" in (ROOT / "pages/workspace/web/tab-settings.js").read_text("utf-8")


@pytest.mark.parametrize("path", ["/", "/lectures", "/data"])
def test_the_menu_takes_one_row_at_every_width(visit, path):
    page = visit(path, prepare=with_measuring)
    for large in (False, True):
        for width in (360, 768, 1007, 1008, 1271, 1272, 1647, 1648, 1920, 1366):
            page.set_viewport_size({"width": width, "height": 768})
            assert measured(page, "faultsOfMenu") == [], (width, large)
        expect(page.locator(".st-key-iaa-menu").get_by_role("link")).to_have_text(list(PAGES))
        if not large:
            switch_large_text(page)
            page.wait_for_function("measuring.largeSheet()")
            settle(page)
    expect(page.locator("html")).to_have_css("font-size", "20px" if path == "/data" else "16px")


def test_on_a_phone_the_menu_opens_by_touch_and_by_keyboard(visit):
    page = visit(viewport=PHONES[1], has_touch=True)
    menu, share = page.get_by_role("button", name="Menu", exact=True), page.get_by_role("button", name="Share")
    menu.tap()
    for name in ("Add to my lecture", "My work", "Upload", "Share"):
        expect(page.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Bayes").tap()
    expect(page.locator(".iaa-folded b")).to_have_text("Bayes")
    expect(share).to_be_hidden()
    settle(page)
    menu.press("Enter")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Playground")).to_be_focused()
    page.keyboard.press("Escape")
    expect(menu).to_be_focused()
    expect(menu).to_have_attribute("aria-expanded", "false")
    expect(share).to_be_hidden()


def test_on_a_phone_a_control_and_its_effect_are_in_view_together(visit):
    page = visit(prepare=with_measuring, viewport=PHONES[0], has_touch=True)
    faults = []
    for name in every_screen(page):
        for phone in PHONES:
            page.set_viewport_size(phone)
            faults += [(name, phone["width"], fault) for fault in measured(page, "faultsOfPhone")]
    assert faults == []


def test_on_an_old_projector_a_chart_is_in_sight_beside_its_controls(visit):
    page = visit(viewport={"width": 1024, "height": 768})
    for title, tab in (("Evaluate", "Under- and overfitting"), ("Evaluate", "Learning curve"), ("Lab", "3. Tune")):
        go_to(page, title)
        open_tab(page, tab)
        expect(page.locator(".iaa-figure")).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_slider_that_a_tab_is_about_is_not_hidden_below_the_models_controls(visit):
    page = visit("/evaluate", viewport=PHONES[1], has_touch=True)
    for tab, name in (("Cross-validation", "Fold"), ("ROC and threshold", "Threshold")):
        open_tab(page, tab)
        page.locator(".iaa-live").evaluate("view => view.scrollIntoView()")
        expect(page.get_by_role("slider", name=name, exact=True)).to_be_in_viewport(ratio=0.99)


def test_a_clicker_steps_the_focused_slider_or_else_the_one_that_plays(visit):
    page = visit()
    depth, epoch = (page.get_by_role("slider", name=name, exact=True) for name in ("Max depth", "Epoch"))
    page.keyboard.press("PageDown")
    expect(depth).to_have_attribute("aria-valuetext", "3")
    for key, shown in (("PageDown", "4"), ("PageDown", "5"), ("PageUp", "4")):
        depth.press(key)
        expect(depth).to_have_attribute("aria-valuetext", shown)
    choose(page, "Algorithm", "perceptron")
    start = int(epoch.input_value())
    page.get_by_label("Algorithm").focus()
    for key in ("PageDown", "PageDown", "PageDown", "PageUp"):
        page.keyboard.press(key)
    settle(page)
    expect(epoch).to_have_value(str(start + 2))
    expect(page.get_by_label("Algorithm")).to_have_value("perceptron")


def test_our_colours_follow_a_theme_that_is_chosen_in_the_menu(visit):
    page = visit("/trees")
    slider = page.get_by_role("slider").first
    expect(slider).to_have_css("background-image", re.compile(r"rgb\(81, 71, 207\)"))
    page.get_by_test_id("stMainMenu").get_by_role("button").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    expect(slider).to_have_css("background-image", re.compile(r"rgb\(157, 150, 255\)"))


def test_a_page_is_hidden_until_it_is_styled(visit):
    page, held = visit("/trees"), []
    page.route(re.compile(r"/static/js/(Html|BidiComponent)\."), lambda route: held.append(route))
    page.reload()
    tab = page.locator("[role=tab]").first
    expect(tab).to_be_attached()
    expect(tab).to_be_hidden()
    page.unroute_all()
    expect(tab).to_be_visible()
