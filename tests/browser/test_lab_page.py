"""The Lab, as a student does it."""

import json
import re
import zipfile

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.downloads import download
from tests.browser.driving import choose, open_tab, settle, slider_position, upload_input


def input_of(page, which):
    """`which` is "table", "test" or "new"."""
    return upload_input(page) if which == "table" else page.locator(f".st-key-iaa-lab-open-{which} input[type=file]")


def upload(page, which, path):
    input_of(page, which).set_input_files(path)
    expect(page.locator(".iaa-controls :checked, [role=alert]").filter(has_text=path.name).or_(
        page.get_by_role("radio", name=path.name, checked=True)
    )).to_have_count(1)  # fmt: skip
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name).click()


def go_on(page, step):
    press(page, "Next:")
    page.get_by_role("tabpanel", name=step).locator(".iaa-live").wait_for()
    settle(page)


def saved(page, name):
    return download(page.get_by_role("button", name=name))


def percents(page, panel):
    return [float(share) / 100 for share in re.findall(r"([\d.]+)%", page.get_by_test_id(panel).inner_text())]


def run_the_test(page):
    """The rows that it gets right, and all the test rows."""
    press(page, "Test this model")
    expect(page.get_by_test_id("accuracy")).to_be_visible()
    found = re.search(r"right on ([\d,]+) of the ([\d,]+) test rows", page.get_by_test_id("accuracy").inner_text())
    return tuple(int(count.replace(",", "")) for count in found.groups())


def test_the_whole_lab_on_titanic(visit, samples, tmp_path):
    titanic, page = samples / "titanic_train.csv", visit("/lab")
    passengers = pd.read_csv(titanic)
    expect(page.get_by_label("Test rows", exact=True)).to_be_hidden()  # it has only one option yet
    upload(page, "table", titanic)
    expect(page.get_by_test_id("split")).to_contain_text(re.compile(r"Training rows\s*713\s*Test rows\s*178"))

    go_on(page, "2. Train")
    expect(page.get_by_test_id("tree")).to_contain_text("8 leaves, depth 3")
    page.get_by_test_id("tree").locator("[data-toggle]").nth(1).click()
    expect(page.get_by_test_id("tree")).to_contain_text("+ 4 leaves")
    depth = page.get_by_role("slider", name="Max depth")
    page.mouse.move(*slider_position(depth, 0.15))
    page.mouse.down()
    page.mouse.move(*slider_position(depth, 0), steps=4)
    expect(page.get_by_test_id("tree")).to_contain_text("2 leaves, depth 1")  # the hand is still on the slider
    page.mouse.up()
    expect(page.get_by_test_id("rules")).to_contain_text("Sex = female")
    settle(page)
    press(page, "Add to your runs")
    expect(page.get_by_role("button", name="It is in your runs")).to_be_disabled()

    go_on(page, "3. Tune")
    expect(page.locator(".js-plotly-plot .scatterlayer .trace")).to_have_count(2)
    choose(page, "Second parameter", "Min leaf")
    expect(page.locator(".js-plotly-plot .heatmaplayer image")).to_have_count(1)
    fair, best, stump = percents(page, "best")
    assert best > fair > stump
    press(page, "Use the best")
    expect(page.get_by_role("button", name="The best is in use")).to_be_disabled()

    go_on(page, "4. Test")
    assert percents(page, "scores")[1] == best
    right, total = run_the_test(page)
    assert (total, right / total > 0.75) == (178, True)
    expect(page.get_by_test_id("accuracy")).to_contain_text("61.8%")  # the baseline: 110 of 178 did not survive
    expect(page.get_by_test_id("accuracy")).not_to_contain_text("optimistic")
    expect(page.get_by_test_id("rows")).to_contain_text(f"The rows that it gets wrong: {total - right}")
    expect(page.locator(".js-plotly-plot")).to_contain_text("ROC, area")
    said = pd.read_csv(saved(page, "Download the test rows' predictions"))
    assert (len(said), (said["Survived"] == said["predicted Survived"]).sum()) == (total, right)

    go_on(page, "5. Predict")
    expect(page.get_by_test_id("prediction")).to_contain_text(re.compile(r"Predicted Survived\s*\S+\s*0"))
    choose(page, "Sex", "female")
    page.get_by_label("Pclass", exact=True).fill("1")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("prediction")).to_contain_text(re.compile(r"Predicted Survived\s*\S+\s*1"))
    expect(page.get_by_test_id("path")).to_contain_text("Sex is female")
    passengers.drop(columns="Survived").to_csv(unlabelled := tmp_path / "unlabelled.csv", index=False)
    upload(page, "new", unlabelled)
    predicted = pd.read_csv(saved(page, "Download the predictions"))
    assert predicted["Name"].tolist() == passengers["Name"].str.strip().tolist()

    page.reload()
    settle(page)
    go_on(page, "6. Take it away")
    page.get_by_text("Each table and figure on its own").click()
    wrong = pd.read_csv(saved(page, "The rows that it gets wrong"))
    assert wrong["True class"].tolist() == passengers["Survived"][wrong["Row"] - 1].tolist()
    assert wrong["Predicted"].tolist() == predicted["predicted Survived"][wrong["Row"] - 1].tolist()
    runs = pd.read_csv(saved(page, "Your runs (CSV)"))
    assert (runs["How"][0], runs["Test"].dropna().tolist()) == ("Kept", [pytest.approx(right / total)])
    assert saved(page, "Confusion matrix (PNG)").read_bytes().startswith(b"\x89PNG")
    assert "True class" in saved(page, "Confusion matrix (SVG)").read_text("utf-8")
    cells = json.loads(saved(page, "Jupyter notebook").read_text("utf-8"))["cells"]
    assert "GridSearchCV" in str(cells)
    with zipfile.ZipFile(saved(page, "Everything (ZIP)")) as archive:
        assert [len(pd.read_csv(archive.open(name))) for name in ("train.csv", "test.csv")] == [713, 178]

    page.get_by_label("Your name").fill("A student")
    page.get_by_label("Your conclusions").fill("Women and the first class survived.")
    report = saved(page, "Report (HTML)").read_text("utf-8")  # with no click in between
    assert ("<b>A student</b>" in report, "Women and the first class survived." in report) == (True, True)
    settle(page)
    page.reload()
    expect(page.get_by_label("Your conclusions")).to_have_value("Women and the first class survived.")
    offline = page.context.browser.new_context(offline=True).new_page()
    offline.set_content(report)
    expect(offline.get_by_test_id("accuracy")).to_contain_text(f"right on {right} of the 178")
    expect(offline.locator(".js-plotly-plot")).to_have_count(4)
    expect(offline.get_by_test_id("tree").locator("svg")).to_contain_text("Sex")
    offline.context.close()

    open_tab(page, "2. Train")
    choose(page, "Algorithm", "Naive Bayes")
    open_tab(page, "4. Test")
    run_the_test(page)
    expect(page.get_by_test_id("accuracy")).to_contain_text("These test rows have been used on 2 models")


def test_naive_bayes_scores_the_reference_on_adults_test_file(visit, lab_files):
    page = visit("/lab")
    upload(page, "table", lab_files / "adult-train.csv")
    upload(page, "test", lab_files / "adult-test.csv")
    expect(page.locator(".iaa-notes")).to_contain_text("matched by position")
    open_tab(page, "2. Train")
    choose(page, "Algorithm", "Naive Bayes")
    open_tab(page, "4. Test")
    right, total = run_the_test(page)
    assert (round(right / total, 3), total) == (0.830, 16_281)


def test_the_spam_filter_scores_the_reference_and_shows_the_words_that_decide(visit, lab_files):
    page = visit("/lab")
    upload(page, "table", lab_files / "SMSSpamCollection")
    go_on(page, "2. Train")
    assert percents(page, "scores")[1] >= 0.98
    open_tab(page, "4. Test")
    right, total = run_the_test(page)
    assert (right / total >= 0.98, total) == (True, 1_086)
    go_on(page, "5. Predict")
    page.locator(".iaa-controls").get_by_role("textbox").fill("Claim your prize, see you later")
    expect(page.get_by_test_id("prediction")).to_contain_text(re.compile(r"Predicted column 1\s*\S+\s*spam"))
    colours = {
        word: page.locator(".iaa-models-word", has_text=word).evaluate("(e) => getComputedStyle(e).backgroundColor")
        for word in ("Claim", "prize", "later")
    }
    hues = {word: re.findall(r"[\d.]+", colour)[:3] for word, colour in colours.items()}
    assert hues["Claim"] == hues["prize"] != hues["later"]


def test_a_second_file_that_does_not_fit_is_named_and_the_table_stays(visit, samples):
    page = visit("/lab")
    upload(page, "table", samples / "Heart.csv")
    before = page.get_by_test_id("split").inner_text()
    upload(page, "test", samples / "titanic_train.csv")
    expect(page.get_by_role("alert")).to_contain_text("has no class column “AHD”")
    assert page.get_by_test_id("split").inner_text() == before


def test_the_runs_of_two_browser_tabs_are_all_kept(visit):
    first = visit("/lab")
    open_tab(first, "2. Train")
    second = visit("/lab", beside=first)
    choose(second, "Algorithm", "Naive Bayes")
    open_tab(second, "4. Test")
    run_the_test(second)
    settle(second)
    second.close()
    press(first, "Add to your runs")
    expect(first.get_by_role("button", name="It is in your runs")).to_be_disabled()
    first.reload()
    settle(first)
    expect(first.get_by_role("button", name="It is in your runs")).to_be_disabled()
    open_tab(first, "4. Test")
    expect(first.get_by_test_id("ready")).to_contain_text("already been used on 1 other model")


def test_a_link_without_room_for_its_table_names_it_and_works_once_it_is_uploaded(visit, samples):
    author = visit("/lab")
    upload(author, "table", samples / "titanic_train.csv")
    open_tab(author, "2. Train")
    choose(author, "Algorithm", "Naive Bayes")
    scores = author.get_by_test_id("scores").inner_text()
    press(author, "Share")
    page = visit(author.get_by_test_id("stCode").inner_text().strip())
    expect(page.get_by_role("alert")).to_contain_text("no room for “titanic_train.csv”")
    open_tab(page, "1. Set test rows aside")
    upload_input(page).set_input_files(samples / "titanic_train.csv")
    expect(page.get_by_test_id("split")).to_contain_text("713")
    go_on(page, "2. Train")
    assert page.get_by_test_id("scores").inner_text() == scores


def test_the_readers_questions_are_answered_with_a_button(visit):
    def give(which, name, text):
        file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
        input_of(page, which).set_input_files(file)

    page = visit("/lab")
    give("table", "grades.csv", "mass;grade\n" + "".join(f"{i % 7};{'AaBb'[i % 4]}\n" for i in range(40)))
    expect(page.get_by_role("alert").filter(has_text="mean the same?")).to_be_visible()
    press(page, "They are different")
    expect(page.get_by_test_id("split").locator("tbody tr")).to_have_count(4)
    give("test", "more.csv", "mass;grade\n1,250;A\n2,500;b\n3,125;a\n")
    press(page, "It is 1.25")
    expect(page.get_by_test_id("split")).to_contain_text(re.compile(r"Training rows\s*40\s*Test rows\s*3"))
    page.reload()
    expect(page.get_by_test_id("split")).to_contain_text(re.compile(r"Training rows\s*40\s*Test rows\s*3"))


def test_house_prices_are_predicted_as_a_number_and_all_the_rows_give_the_courses_values(visit, exercises):
    page = visit("/lab")
    upload(page, "table", exercises / "ex1data2.txt")
    expect(page.get_by_test_id("split")).to_contain_text(re.compile(r"Training rows\s*38\s*Test rows\s*9"))
    go_on(page, "2. Train")
    expect(page.get_by_label("Standardise")).to_be_checked()
    expect(page.get_by_test_id("weights")).to_contain_text("Intercept")
    open_tab(page, "4. Test")
    press(page, "Test this model")
    expect(page.get_by_test_id("errors")).to_contain_text("always the training mean")
    expect(page.get_by_test_id("residuals").locator("figure > svg")).to_be_visible()
    errors = page.get_by_test_id("errors").inner_text()
    press(page, "Show the code")
    expect(page.get_by_role("dialog")).to_contain_text("def r_squared")
    page.keyboard.press("Escape")

    go_on(page, "5. Predict")
    choose(page, "Learn from", "All rows")
    for name, value in (("column 1", "1650"), ("column 2", "3")):
        page.get_by_label(name, exact=True).fill(value)
        page.keyboard.press("Enter")
    expect(page.get_by_test_id("prediction")).to_contain_text("293,081.46")
    for weight in ("89597.91", "139.2107 × 1650", "−8738.019 × 3"):
        expect(page.get_by_test_id("sum")).to_contain_text(weight)
    expect(page.locator(".iaa-notes")).to_contain_text("all 47 rows")
    settle(page)
    page.reload()
    expect(page.get_by_test_id("prediction")).to_contain_text("293,081.46")

    go_on(page, "6. Take it away")
    assert page.get_by_test_id("errors").inner_text() == errors
    page.get_by_text("Each table and figure on its own").click()
    assert saved(page, "Residuals (PNG)").read_bytes().startswith(b"\x89PNG")
    assert "Predicted against true" in saved(page, "Report (HTML)").read_text("utf-8")


def test_a_table_that_is_opened_on_the_data_page_is_the_labs_next_table(visit, samples):
    page = visit("/lab")
    upload(page, "table", samples / "Heart.csv")
    page.get_by_role("link", name="Data", exact=True).click()
    page.locator(".st-key-iaa-uploader input[type=file]").set_input_files(samples / "diabetes.arff")
    expect(page.get_by_text("tested_positive").first).to_be_visible()
    page.get_by_role("link", name="Lab", exact=True).first.click()
    expect(page.get_by_test_id("split")).to_contain_text("tested_positive")


def test_a_lecturer_renames_the_columns_and_sets_a_lab_that_a_student_opens_at_step_1(visit, samples):
    def rename(names):
        lecturer.get_by_label("One name on each line").fill(names)
        press(lecturer, "Use these names")

    lecturer = visit("/lab")
    upload(lecturer, "table", samples / "iris.data")
    press(lecturer, "Rename columns")
    rename("one, two")
    expect(lecturer.get_by_test_id("stPopoverBody")).to_contain_text("5 columns, and you gave 2 names")
    rename("one, two, three, four, kind")
    expect(lecturer.get_by_test_id("distribution")).to_contain_text("one in the training rows")
    lecturer.keyboard.press("Escape")
    choose(lecturer, "Split", "By a group")
    open_tab(lecturer, "3. Tune")
    open_tab(lecturer, "1. Set test rows aside")
    split = lecturer.get_by_test_id("split").inner_text()
    press(lecturer, "Set a lab")
    before = lecturer.get_by_test_id("stCode").inner_text()
    lecturer.get_by_role("textbox", name="Instructions").fill("Beat <b>90%</b>.")
    lecturer.keyboard.press("Control+Enter")
    expect(lecturer.get_by_test_id("stCode")).not_to_have_text(before)

    student = visit(lecturer.get_by_test_id("stCode").inner_text().strip())
    expect(student.get_by_text("Beat <b>90%</b>.")).to_be_visible()
    assert student.get_by_test_id("split").inner_text() == split
    student.get_by_role("button", name="three", exact=True).click()
    expect(student.get_by_test_id("distribution")).to_contain_text("three in the training rows")
    open_tab(student, "4. Test")
    run_the_test(student)
    settle(student)
    student.reload()
    settle(student)
    open_tab(student, "3. Tune")
    expect(student.get_by_test_id("runs").locator("tbody tr").last).to_contain_text(re.compile("% ± .*%"))
