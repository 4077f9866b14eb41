"""The Playground's welcome and its pinned model, and the terms that explain themselves."""

from playwright.sync_api import expect

from pages.workspace.formats import links
from pages.workspace.scene import Scene
from tests.browser.driving import board_position, choose, open_tab, settle


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def test_a_pinned_model_is_refitted_and_survives_a_reload(visit):
    page = visit()
    choose(page, "Algorithm", "Support vector machine")
    press(page, "Pin to compare")
    page.get_by_label("C", exact=True).press("End")
    captions, legend = page.get_by_test_id("pinned").locator("figcaption"), page.locator(".iaa-legend")
    expect(captions).to_have_text(["Pinned: C = 1", "Now: C = 1000"])
    choose(page, "Algorithm", "Decision tree")
    assert page.locator(".iaa-controls").evaluate("(box) => box.scrollHeight <= box.clientHeight")
    page.mouse.click(*board_position(page, 0.1, 0.9))
    expect(legend).to_contain_text("of 201 points")
    page.reload()
    settle(page)
    expect(captions).to_have_text(["Pinned: Support vector machine", "Now: Decision tree"])
    press(page, "Pin this one")
    expect(legend).to_contain_text("The two models agree")
    press(page, "Unpin")
    expect(page.get_by_test_id("scores")).to_be_visible()
    expect(captions).to_have_count(0)


def test_the_welcome_stays_during_a_drawing_and_stays_away_once_hidden(visit, app):
    page = visit()
    welcome, before = page.locator(".st-key-iaa-welcome"), page.get_by_test_id("board").bounding_box()
    page.mouse.click(*board_position(page, 0.1, 0.9))
    settle(page)
    expect(welcome.get_by_role("link")).to_have_attribute("href", "lectures")
    assert page.get_by_test_id("board").bounding_box() == before
    press(page, "Hide this")
    expect(welcome).to_have_count(0)
    page.wait_for_function("localStorage['iaa-playground-2']?.includes('welcomed')")  # it is stored when the run ends
    token = links.link_token(Scene({"pinned.algorithm": "svm"}), "Playground")
    for address in (app, f"{app}/?scene={token}"):
        page.goto(address)
        settle(page)
        expect(welcome).to_have_count(0)
    expect(page.get_by_test_id("pinned")).to_be_visible()


def test_terms_explain_themselves_on_a_tap_and_by_keyboard(visit):
    page = visit(has_touch=True)
    tip = page.get_by_test_id("tip")
    page.locator(".iaa-term", has_text="Standardise").tap()
    expect(tip).to_contain_text("Rescaling a feature")
    expect(page.get_by_label("Standardise (no effect)", exact=True)).not_to_be_checked()
    page.get_by_test_id("scores").get_by_role("button", name="cross-validation").tap()
    expect(tip).to_contain_text("Each fold in turn")
    page.keyboard.press("Escape")
    expect(tip).to_have_count(0)
    page.get_by_label("Min leaf", exact=True).press("Tab")
    expect(tip).to_contain_text("Cost-complexity pruning")
    page.get_by_role("link", name="SVM", exact=True).click()
    open_tab(page, "C")
    page.locator(".st-key-iaa-words").get_by_role("button", name="ξ").press("Enter")
    expect(tip).to_contain_text("past its own margin line")


def test_a_column_that_has_the_name_of_a_term_is_not_marked(visit):
    page = visit()
    rows = "".join(f"{i * 5 % 13}.5,{i * 7 % 11}.2,{'ab'[i % 2]}\n" for i in range(30))
    file = {"name": "shop.csv", "mimeType": "text/csv", "buffer": f"recall,epoch,kind\n{rows}".encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_test_id("board")).to_have_attribute("data-points", "30")
    choose(page, "Algorithm", "Naive Bayes")
    panel = page.get_by_test_id("diagram")
    expect(panel.locator("th .iaa-term")).to_have_text(["Prior", "sd"])
    expect(panel).to_contain_text("recall: mean")
