"""Features, held-out points, balancing, resamples and the gallery, as a lecturer uses them."""

import pytest
from playwright.sync_api import expect

from iaa_core.catalog import ALGORITHMS
from tests.browser.driving import board_position, choose, open_tab, settle, slider_position
from tests.browser.slides import faults
from tests.browser.test_playground import board, expect_points, press, regions

OVERFLOW = "each => each.scrollHeight - each.clientHeight"


def unfold(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


def slide_to(page, label, text):
    slider = page.get_by_role("slider", name=label, exact=True)
    slider.press("Home")
    for _ in range(60):
        page.evaluate("new Promise(requestAnimationFrame)")
        if slider.get_attribute("aria-valuetext") == text:
            return settle(page)
        slider.press("ArrowRight")
    raise AssertionError(f"{label} has no stop {text}")


def present_as_a_slide(page):
    for name in ("Add to my lecture", "Add the slide"):
        page.get_by_role("button", name=name).click()
    page.get_by_role("link", name="Edit the slide").click()
    page.get_by_role("button", name="Present", exact=True).click()
    expect(page.get_by_role("button", name="Add a step")).to_have_count(0)
    settle(page)


def test_the_microchip_exercise_gives_its_three_results(visit, exercises):
    page = visit()
    page.locator("input[type=file]").set_input_files(exercises / "ex2data2.txt")
    expect_points(page, 118)
    choose(page, "Algorithm", "logistic")
    page.get_by_role("switch", name="Standardise").uncheck()
    unfold(page, "Features")
    slide_to(page, "Polynomial degree", "6")
    for penalty, right, cost in (("1", 98, "0.529"), ("10", 88, "0.648"), ("100", 72, "0.686")):
        slide_to(page, "Penalty λ", penalty)
        expect(page.locator(".iaa-legend")).to_contain_text(f"misclassified: {118 - right} of 118")
        expect(page.get_by_test_id("scores")).to_contain_text(f"Training{right / 118:.1%}")
        expect(page.get_by_test_id("diagram")).to_contain_text(f"Cost J{cost}")


def test_features_unfold_on_request_rescue_a_line_and_outlive_a_reload(visit):
    page = visit()
    expect(page.get_by_label("Polynomial degree")).to_have_count(0)
    choose(page, "Data", "circles")
    choose(page, "Algorithm", "svm")
    unfold(page, "Features")
    for name in ("x²", "y²"):
        page.get_by_role("checkbox", name=name, exact=True).check()
    page.get_by_role("checkbox", name="x", exact=True).uncheck()
    for _ in ("at once", "after a reload"):
        settle(page)
        expect(page.get_by_test_id("scores")).to_contain_text("Training100.0%")
        expect(page.get_by_test_id("diagram")).to_contain_text("x²")
        assert page.locator(".iaa-toggles :checked").evaluate_all("all => all.map(box => box.value)") == [
            "y",
            "x2",
            "y2",
        ]
        page.reload()
    settle(page)
    pictures = page.locator(".iaa-toggles canvas").evaluate_all("all => all.map(canvas => canvas.toDataURL())")
    assert len(set(pictures)) == 7


def test_held_out_points_are_hollow_and_scored_while_the_slider_is_held(visit):
    page = visit()
    points = board(page).locator("canvas").nth(2)
    solid = points.evaluate("canvas => canvas.toDataURL()")
    expect(page.get_by_test_id("test-score")).to_have_count(0)
    unfold(page, "Experiments")
    page.mouse.move(*slider_position(page.get_by_label("Held-out points"), 1 / 3))
    page.mouse.down()
    expect(page.get_by_test_id("scores")).to_contain_text("60 held out")
    expect(page.get_by_test_id("test-score")).to_contain_text("%")
    assert points.evaluate("canvas => canvas.toDataURL()") != solid


def test_a_rare_class_shows_its_recall_and_balancing_changes_the_board(visit):
    page = visit()
    choose(page, "Data", "unbalanced")
    expect(page.get_by_test_id("scores")).to_contain_text("Baseline90.0%")
    expect(page.get_by_test_id("scores")).to_contain_text("Recall")
    unfold(page, "Experiments")
    seen = {regions(page)}
    for method in ("weights", "undersample"):
        choose(page, "Balance", method)
        seen.add(regions(page))
    assert len(seen) == 3


def test_resamples_and_small_boards_follow_a_dragged_point_and_a_click_opens_one(visit):
    page = visit()
    choose(page, "Algorithm", "logistic")
    page.mouse.click(*board_position(page, 0.1, 0.9))
    unfold(page, "Experiments")
    page.get_by_role("switch", name="Show 20 resamples").check()
    page.get_by_role("switch", name="All algorithms at once").check()
    settle(page)
    gallery = page.get_by_test_id("gallery")
    expect(gallery.locator("svg")).to_have_count(len(ALGORITHMS))
    before = gallery.locator("[data-value=logistic] svg").inner_html()
    press(page, "Move")
    page.mouse.move(*board_position(page, 0.1, 0.9))
    page.mouse.down()
    page.mouse.move(*board_position(page, 0.9, 0.1), steps=5)
    settle(page)
    assert gallery.locator("[data-value=logistic] svg").inner_html() != before
    expect(page.locator(".iaa-legend")).to_contain_text("the boundaries of 20 resamples")
    page.mouse.up()
    gallery.get_by_role("button", name="Naive Bayes").click()
    expect(page.get_by_label("Algorithm", exact=True)).to_have_value("bayes")
    expect(gallery.locator("[aria-pressed=true]")).to_contain_text("Naive Bayes")


@pytest.mark.parametrize("key", ALGORITHMS)
def test_the_controls_fit_a_laptop_with_any_fold_open(visit, key):
    page = visit()
    choose(page, "Algorithm", key)
    if key == "network":
        slide_to(page, "Hidden layers", "4")
    controls = page.locator(".iaa-controls")
    assert controls.evaluate(OVERFLOW) <= 1
    for fold in page.locator(".iaa-folds button").all():
        fold.click()
        assert controls.evaluate(OVERFLOW) <= 1, fold.inner_text()


def test_bayes_lists_all_five_features_of_degree_two_without_scrolling(visit):
    page = visit()
    choose(page, "Algorithm", "bayes")
    unfold(page, "Features")
    slide_to(page, "Polynomial degree", "2")
    assert page.locator(".iaa-terms").evaluate(OVERFLOW) <= 1


@pytest.mark.parametrize("source", ["unbalanced", "penguins"])
def test_the_recalls_fit_a_laptop_beside_a_pinned_model_and_under_the_gallery(visit, source):
    page = visit()
    choose(page, "Data", source)
    page.get_by_role("button", name="Pin to compare").click()
    unfold(page, "Experiments")
    choose(page, "Balance", "weights")
    slide_to(page, "Held-out points", "30%")
    expect(page.get_by_test_id("pinned")).to_contain_text("Recall")
    assert page.get_by_test_id("pinned").locator(".iaa-body").evaluate(OVERFLOW) <= 1
    assert page.get_by_test_id("diagram").evaluate(OVERFLOW) <= 1
    page.get_by_role("switch", name="All algorithms at once").check()
    settle(page)
    assert page.get_by_test_id("gallery").locator(".iaa-body").evaluate(OVERFLOW) <= 1


def test_a_phone_shows_the_recall_of_every_class_beside_a_pinned_model(visit):
    page = visit(viewport={"width": 390, "height": 844})
    choose(page, "Data", "penguins")
    page.get_by_role("button", name="Pin to compare").click()
    unfold(page, "Experiments")
    slide_to(page, "Held-out points", "30%")
    assert page.locator(".iaa-recalls .iaa-table").evaluate("each => each.scrollWidth - each.clientWidth") <= 1


def test_train_keeps_its_play_button_in_view_while_more_settings_are_open(visit):
    page = visit("/neural")
    open_tab(page, "Train")
    slide_to(page, "Hidden layers", "4")
    unfold(page, "More settings")
    assert page.locator(".iaa-controls").evaluate(OVERFLOW) <= 1


def test_a_slide_shows_all_the_recalls_of_a_pinned_pair(visit):
    page = visit()
    choose(page, "Data", "unbalanced")
    choose(page, "Algorithm", "logistic")
    page.get_by_role("button", name="Pin to compare").click()
    unfold(page, "Experiments")
    choose(page, "Balance", "weights")
    slide_to(page, "Held-out points", "30%")
    present_as_a_slide(page)
    expect(page.get_by_test_id("slide")).to_contain_text("Now: cross-validation")
    assert faults(page) == []


def test_features_can_be_switched_on_a_slide_and_leave_room_for_its_figures(visit):
    page = visit()
    choose(page, "Data", "circles")
    choose(page, "Algorithm", "svm")
    unfold(page, "Features")
    page.get_by_role("checkbox", name="x²", exact=True).check()
    settle(page)
    present_as_a_slide(page)
    page.get_by_role("checkbox", name="y²", exact=True).check()
    expect(page.get_by_test_id("diagram")).to_contain_text("y²")
    settle(page)
    assert [fault for fault in faults(page) if "px, under" not in fault] == []  # the SVM's own labels are small
