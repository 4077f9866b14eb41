import re

from playwright.sync_api import expect

from iaa_core.linear import SVM
from iaa_core.views.regions import straight_line
from pages.svm.examples import APART, OVERLAPPING
from tests.browser.driving import board_position, open_tab, settle, slider_position


def visit_tab(visit, name):
    page = visit("/svm")
    open_tab(page, name)
    return page, page.get_by_test_id("diagram")


def at(page, xy):
    return board_position(page, (xy[0] + 5) / 10, (xy[1] + 5) / 10)


def test_dragging_the_knobs_onto_the_best_line(visit):
    page, panel = visit_tab(visit, "Which line?")
    expect(panel).to_contain_text("as wide as the widest")
    best = SVM(float("inf")).fit(APART.xy, APART.labels)
    ends = 0.99 * straight_line(APART.view, best.coef_[0], best.intercept_[0])[0]
    for number, end in enumerate(ends, 1):
        page.get_by_role("button", name=f"Knob {number}").hover()
        page.mouse.down()
        page.mouse.move(*at(page, end), steps=3)
        page.mouse.up()
    expect(panel).to_contain_text(re.compile(r"You found it|is 9\d% as wide"))


def test_only_erasing_a_support_vector_moves_the_boundary(visit):
    page, panel = visit_tab(visit, "Support vectors")
    expect(panel).to_contain_text("Slack ξ")
    settle(page)
    margins = SVM().fit(OVERLAPPING.xy, OVERLAPPING.labels).machines_[0].margins
    page.get_by_role("button", name="Erase").click()
    page.mouse.click(*at(page, OVERLAPPING.xy[margins.argmax()]))
    expect(panel).to_contain_text("exactly where it was")
    page.mouse.click(*at(page, OVERLAPPING.xy[margins.argmin()]))
    expect(panel).to_contain_text("moved the boundary")
    kept = set(range(1, 31)) - {margins.argmax() + 1, margins.argmin() + 1}
    settle(page)
    page.reload()
    expect(panel.locator("[data-spot]")).to_have_count(28)
    assert {int(name.split()[-1]) for name in panel.locator("[data-spot]").all_inner_texts()} == kept


def test_the_street_narrows_during_a_drag_of_c_and_a_hard_margin_can_fail(visit):
    page, panel = visit_tab(visit, "C")
    expect(panel).to_contain_text("10 of 37")
    settle(page)
    slider = page.get_by_role("slider", name="C", exact=True)
    page.mouse.move(*slider_position(slider, 0.33))
    page.mouse.down()
    page.mouse.move(*slider_position(slider, 1), steps=4)
    expect(panel).to_contain_text("3 of 37")
    page.mouse.up()
    page.get_by_label("Data", exact=True).select_option("Overlapping")
    expect(page.get_by_test_id("board")).to_contain_text("no line separates these points")


def test_the_losses_then_the_lift_and_a_kernel(visit):
    page, panel = visit_tab(visit, "From logistic to hinge")
    expect(panel).to_contain_text("all 40 points affect")
    page.get_by_role("tab", name="Beyond a line").click()
    expect(panel).to_contain_text("100.0%")
    panel.get_by_role("img").hover()
    page.mouse.down()
    page.mouse.move(600, 760, steps=3)
    page.mouse.up()
    expect(page.get_by_role("slider", name="Turn")).to_have_attribute("aria-valuetext", "−180°")
    expect(page.get_by_role("slider", name="Tilt")).to_have_attribute("aria-valuetext", "90°")
    page.get_by_role("slider", name="Lift").press("Home")
    expect(panel).not_to_contain_text("100.0%")
    page.get_by_label("Boundary", exact=True).select_option("rbf")
    expect(panel).to_contain_text("100.0%")
    assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollHeight") <= 768
