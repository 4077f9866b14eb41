import pytest
from playwright.sync_api import expect

from tests.browser.downloads import download
from tests.browser.driving import choose, open_tab, settle


def test_grow_the_tax_tree_force_refund_and_classify(visit):
    page = visit("/trees")
    expect(page.get_by_test_id("arithmetic")).to_contain_text("0.65")
    open_tab(page, "Grow")
    expect(page.get_by_test_id("candidates")).to_contain_text("Marital Status, 3 ways tie")
    page.get_by_role("button", name="Refund", exact=True).click()
    expect(page.get_by_test_id("arithmetic")).to_contain_text("0.192")
    step = page.get_by_label("Step", exact=True)
    step.press("ArrowRight")
    expect(page.get_by_test_id("rows")).to_contain_text("Where Refund = No")
    step.press("End")
    expect(page.get_by_test_id("rules")).to_contain_text("if Refund = Yes then No (3)")
    expect(page.get_by_test_id("greedy")).to_contain_text("Marital Status")
    for kind, beginning in (("SVG", "<?xml"), ("DOT", "digraph")):
        saved = download(page.get_by_role("button", name=kind)).read_text("utf-8")
        assert saved.startswith(beginning)
        assert saved.index("Refund") < saved.index("Marital Status")

    open_tab(page, "Classify")
    income = page.get_by_label("Taxable Income", exact=True)
    income.fill("80K")
    income.press("Enter")
    verdict = page.get_by_test_id("verdict")
    expect(verdict).to_contain_text("if Refund = No and Marital Status = Married then No")
    choose(page, "Marital Status", "(blank)")
    expect(verdict).to_contain_text("Marital Status is blank")


def test_prune_and_every_limit(visit):
    page = visit("/trees")
    open_tab(page, "Prune")
    expect(page.get_by_test_id("cut")).to_contain_text("Cut 1 of")
    page.get_by_label("Cuts made", exact=True).press("End")
    expect(page.get_by_test_id("cut")).to_contain_text("No more cuts")
    page.get_by_role("tab", name="Limits").click()
    expect(page.get_by_test_id("candidates")).to_contain_text("Tid, 10 ways")
    limits = {
        "Parity": "bit 3",
        "Diagonal": "Cross-validated",
        "Instability": "Two forests disagree",
        "Unbalanced classes": "No weights",
        "Noise features": "With PCA first",
        "Extrapolation": "Beyond it",
    }
    for name, words in limits.items():
        open_tab(page, name)
        expect(page.locator(".iaa-panels")).to_contain_text(words)


@pytest.mark.chromium_only("touch")
def test_a_finger_can_light_a_leaf_and_fold_a_test(visit):
    page = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    diagram = page.get_by_test_id("diagram")
    leaf = diagram.locator(".node:not([data-toggle])").first
    leaf.tap()
    settle(page)
    expect(page.get_by_test_id("board").locator("canvas").last).to_be_visible()  # the layer that lights a region
    expect(leaf).to_be_focused()
    diagram.locator(".node").first.tap()
    expect(diagram.locator(".node")).to_have_count(1)
