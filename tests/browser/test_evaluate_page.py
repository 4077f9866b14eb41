import re

import pytest
from playwright.sync_api import expect

from iaa_core.data.builtin import load_table
from iaa_core.evaluation.cross_validation import cross_validate
from iaa_core.trees import DecisionTree
from pages.evaluate.study import study_of_example
from tests.browser.driving import board_position, choose, open_tab, settle, slider_position

MOONS = study_of_example("noisy").points


@pytest.fixture
def page(visit):
    return visit("/evaluate")


def mean_of(X, y, **options):
    return f"{cross_validate(DecisionTree(max_depth=3), X, y, **options).mean:.1%}"


def test_stepping_through_the_folds_reaches_their_mean(page):
    scores, board = page.get_by_test_id("scores"), page.get_by_test_id("board")
    expect(scores).to_contain_text("Fold 1 scores")
    first = board.get_attribute("data-frame")
    page.get_by_role("slider", name="Fold", exact=True).press("End")
    expect(scores).to_contain_text(f"= {mean_of(MOONS.xy, MOONS.labels)} ±")
    expect(board).not_to_have_attribute("data-frame", first)
    page.get_by_role("button", name="Reshuffle").click()
    expect(scores).to_contain_text(f"= {mean_of(MOONS.xy, MOONS.labels, seed=1)} ±")
    choose(page, "Folds", "Leave-one-out")
    expect(scores).to_contain_text(f"/200 = {mean_of(MOONS.xy, MOONS.labels, k=200, stratified=False)}")


def test_a_cell_lists_its_rows_and_the_threshold_moves_during_a_drag(page):
    open_tab(page, "Metrics")
    choose(page, "Data", "Penguins")
    penguins = load_table("penguins")
    called = cross_validate(DecisionTree(max_depth=3), penguins.X, penguins.y).predictions
    count = int(((penguins.y == "Gentoo") & (called == "Gentoo")).sum())
    page.get_by_role("button", name=f"{count} Gentoo predicted Gentoo").click()
    expect(page.get_by_test_id("rows")).to_contain_text(f"True class Gentoo, predicted Gentoo: {count}")

    open_tab(page, "ROC and threshold")
    slider = page.get_by_role("slider", name="Threshold")
    page.mouse.move(*slider_position(slider, 0.5))
    page.mouse.down()
    page.mouse.move(*slider_position(slider, 0), steps=4)
    expect(page.get_by_test_id("matrix")).to_contain_text(re.compile("TP = 68.*FN = 0.*FP = 276.*TN = 0"))
    page.mouse.up()


def test_the_adopted_best_is_what_the_playground_shows(page):
    open_tab(page, "Under- and overfitting")
    expect(page.get_by_test_id("landmarks")).to_contain_text("Too complex")
    adopt = page.get_by_role("button", name="Use the best")
    best = int(adopt.inner_text().split()[-1])
    means = [cross_validate(DecisionTree(max_depth=depth), MOONS.xy, MOONS.labels).mean for depth in range(1, 16)]
    assert best == means.index(max(means)) + 1
    adopt.click()
    expect(page.get_by_role("button", name="The best is in use")).to_be_disabled()
    page.get_by_role("link", name="Playground").click()
    expect(page.get_by_test_id("scores")).to_contain_text("cross-validation")
    expect(page.get_by_role("slider", name="Max depth")).to_have_attribute("aria-valuetext", str(best))


def test_a_link_shows_another_visitor_the_same_fold_of_the_same_drawing(visit):
    page = visit()
    page.mouse.click(*board_position(page, 0.2, 0.9))
    page.get_by_role("link", name="Evaluate").click()
    expect(page.get_by_text("201 rows")).to_be_visible()
    choose(page, "Algorithm", "Naive Bayes")
    page.get_by_role("button", name="Reshuffle").click()
    choose(page, "Folds", "Plain")
    page.get_by_role("slider", name="Fold", exact=True).press("ArrowRight")
    expect(page.get_by_test_id("scores")).to_contain_text("Mean so far")
    settle(page)
    page.get_by_role("button", name="Share").click()
    other = visit(page.get_by_test_id("stCode").inner_text().strip())
    for panel in ("scores", "spread"):
        expect(other.get_by_test_id(panel)).to_have_text(page.get_by_test_id(panel).text_content())


def test_learning_curve_and_comparison(page):
    open_tab(page, "Learning curve")
    expect(page.get_by_test_id("figure")).to_be_visible()
    expect(page.get_by_role("definition").first).to_have_text("160")
    open_tab(page, "Compare")
    comparison = page.get_by_test_id("comparison")
    expect(comparison.get_by_role("row", name="Decision tree")).to_contain_text(mean_of(MOONS.xy, MOONS.labels))
    expect(comparison.get_by_role("row", name="k-nearest neighbours")).to_contain_text("200 rows")
    algorithms = comparison.get_by_role("row").count() - 1
    assert comparison.locator(".iaa-gallery").get_by_role("img").count() == algorithms
    assert comparison.get_by_role("table").get_by_role("img").count() == algorithms  # the folds' scores
    expect(comparison.get_by_role("row").last).to_be_in_viewport(ratio=0.99)
