import re

from playwright.sync_api import expect

from tests.browser.driving import settle


def test_a_slip_gets_a_hint_and_right_answers_pass(visit):
    page = visit("/practice?kind=impurity&seed=3")
    expect(page.get_by_test_id("question")).to_contain_text("Rows46")
    page.get_by_label("Entropy").fill("0.673")
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("You used the natural logarithm")).to_be_visible()

    for label, answer in {"Entropy": "0,97", "Gini": "12/25", "Classification error": "40%"}.items():
        page.get_by_label(label).fill(answer)
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("Every answer is right")).to_be_visible()
    page.get_by_text("Show the worked solution").click()
    expect(page.get_by_test_id("solution")).to_contain_text("= 0.971")

    page.get_by_role("button", name="Next problem").click()
    expect(page).to_have_url(re.compile("kind=impurity&seed=4$"))
    settle(page)  # until the run ends, the last problem's fields are still there
    expect(page.get_by_label("Entropy")).to_have_value("")
    expect(page.get_by_test_id("solution")).to_have_count(0)


def test_the_problem_and_its_answers_survive_a_lesson_and_the_address_wins(visit, app):
    page = visit("/practice?kind=nonsense&seed=7")
    expect(page).to_have_url(re.compile("kind=impurity&seed=7$"))
    page.get_by_role("combobox", name="Kind of problem").click()
    page.get_by_role("option", name="SVM margin").click()
    page.get_by_label("Width of the margin").fill("1.5")
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("Not yet")).to_be_visible()

    page.get_by_role("link", name="Bayes").click()
    expect(page.get_by_role("tab", name="Count")).to_be_visible()
    page.get_by_role("link", name="Practice").click()
    expect(page).to_have_url(re.compile("kind=margin&seed=7$"))
    expect(page.get_by_label("Width of the margin")).to_have_value("1.5")

    page.goto(app + "/practice?kind=trace&seed=2")
    settle(page)
    expect(page.get_by_test_id("question").locator("svg")).to_be_visible()
    expect(page.get_by_label("Problem number")).to_have_value("2")
