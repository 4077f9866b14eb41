import io
import re

import pandas as pd
from playwright.sync_api import expect

from tests.browser.downloads import download
from tests.browser.driving import choose, settle


def upload(page, name, content):
    page.locator(".st-key-iaa-uploader input").set_input_files({"name": name, "mimeType": "", "buffer": content})


def pick(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).first.click()
    page.get_by_role("option", name=option, exact=True).click()


def expect_size(page, rows, features, classes):
    expect(page.locator(".iaa-stats").first).to_have_text(
        re.compile(f"Rows{rows:,}Features{features}Classes{classes}Missing")
    )
    settle(page)


def test_a_semicolon_file_and_a_workbook(visit, samples):
    page = visit("/data")
    upload(page, "wine.csv", (samples / "winequality-red-decimal-comma.csv").read_bytes())
    expect_size(page, 1599, 11, 6)
    expect(page.get_by_test_id("notes")).to_contain_text("The comma is a decimal mark")

    page.get_by_role("tab", name="Columns").click()
    page.get_by_role("radio", name="Feature").click()  # the identifier is the first column
    expect_size(page, 1599, 12, 6)
    pick(page, "Class column", "alcohol")
    page.get_by_role("radiogroup", name="Predict it as").get_by_role("radio", name="A number", checked=True).wait_for()
    settle(page)
    page.get_by_role("radio", name="Classes").click()
    expect_size(page, 1599, 12, 3)

    upload(page, "raisins.xlsx", (samples / "Raisin_Dataset.xlsx").read_bytes())
    expect_size(page, 900, 7, 2)
    page.get_by_role("tab", name="Reading").click()
    pick(page, "Sheet", "Citation_Request")
    expect(page.get_by_role("tabpanel")).to_contain_text("cannot be read with Sheet set to “Citation_Request”")
    expect_size(page, 900, 7, 2)

    page.get_by_role("link", name="Playground").first.click()
    expect(page.get_by_test_id("board")).to_have_attribute("data-points", "900")
    expect(page.get_by_test_id("stAlert")).to_have_count(0)
    expect_size(visit("/data"), 200, 2, 2)  # another visitor sees none of it


def test_an_ambiguous_file_is_settled_edited_and_downloaded(visit):
    page = visit("/data")
    upload(page, "odd.csv", b"x;colour;class\n1,234;red;*a*\n2,500;blue;<b>\n3;red;*a*\n")
    expect(page.get_by_text("On line 2, “1,234” in “x” may mean 1.234 or 1234")).to_be_visible()
    expect_size(page, 200, 2, 2)
    pick(page, "Decimal mark", "Comma: 1.234,5")
    expect_size(page, 3, 2, 2)

    grid = page.get_by_test_id("stDataFrame")
    for row, label, classes in [(0, "=1+1", 3), (2, "<b>", 2)]:
        box = grid.bounding_box()
        page.mouse.click(box["x"] + box["width"] - 60, box["y"] + 50 + 28 * row)
        expect(grid.locator(f"#glide-cell-3-{row}")).to_have_attribute("aria-selected", "true")
        page.keyboard.press("Enter")
        page.locator(".gdg-input").fill(label)
        page.keyboard.press("Enter")
        expect_size(page, 3, 2, classes)
    expect(grid.locator("[aria-label^='Download as CSV']")).to_have_count(1)
    expect(grid.locator("[aria-label^='Download as CSV']")).to_be_hidden()
    saved = pd.read_csv(io.BytesIO(download(page.get_by_role("button", name="Download CSV")).read_bytes()))
    assert saved.to_dict("list") == {
        "x": [1.234, 2.5, 3],
        "colour": ["red", "blue", "red"],
        "class": ["'=1+1", "<b>", "<b>"],
    }
    page.get_by_role("button", name="Undo all edits").click()
    expect(page.locator(".iaa-chip").first).to_contain_text("*a*")


def test_a_pasted_table_of_categories_leads_to_the_trees(visit):
    page = visit("/data")
    page.get_by_role("button", name="Paste").click()
    page.get_by_label("Cells copied").fill("pain\tregion\ty\nNone\tNA\ta\nMild\tEU\tb")
    page.get_by_role("button", name="Use this table").click()
    expect_size(page, 2, 2, 2)
    page.keyboard.press("Escape")
    expect(page.get_by_text("The board needs two numeric columns")).to_be_visible()
    page.get_by_role("tab", name="Reading").click()
    pick(page, "Marks for a missing cell", "NA")
    expect(page.locator(".iaa-stats")).to_contain_text("Missing cells1")
    page.keyboard.press("Escape")
    page.locator(".st-key-iaa-onwards").get_by_role("link", name="Trees").click()
    expect(page).to_have_url(re.compile("/trees"))


def test_a_decimal_comma_can_be_typed_or_pasted_in_a_cell(visit):
    page = visit("/data", permissions=["clipboard-read", "clipboard-write"], locale="en-GB")
    upload(page, "sizes.csv", b"size,kind\n1.5,a\n2.5,b\n4.5,b\n")
    expect_size(page, 3, 1, 2)
    grid = page.get_by_test_id("stDataFrame")

    def select(row):
        box = grid.bounding_box()
        page.mouse.click(box["x"] + 90, box["y"] + 50 + 28 * row)
        expect(grid.locator(f"#glide-cell-1-{row}")).to_have_attribute("aria-selected", "true")

    for row, text in [(0, "3,75"), (2, "tall")]:
        select(row)
        page.keyboard.press("Enter")
        page.locator(".gdg-input").fill(text)
        page.keyboard.press("Enter")
        expect(page.get_by_text("“tall” is not one" if row else "Undo all edits")).to_be_visible()
        settle(page)
    select(1)
    page.evaluate("navigator.clipboard.writeText('0,125')")
    page.keyboard.press("Control+V")
    expect(page.get_by_text("“tall” is not one")).to_have_count(0)
    settle(page)
    assert pd.read_csv(download(page.get_by_role("button", name="Download CSV")))["size"].tolist() == [3.75, 0.125, 4.5]


def test_the_links_onwards_show_the_table_on_this_page(visit):
    page = visit("/evaluate")
    choose(page, "Data", "Wine")
    for first_time in True, False:
        page.get_by_role("link", name="Data", exact=True).click()
        expect(page.get_by_role("tab", name="Rows")).to_be_visible()
        settle(page)
        if first_time:
            upload(page, "mine.csv", ("v,kind\n" + "".join(f"{i}.5,{'ab'[i % 2]}\n" for i in range(14))).encode())
        expect_size(page, 14, 1, 2)
        page.locator(".st-key-iaa-onwards").get_by_role("link", name="Evaluate").click()
        expect(page.get_by_text("14 rows, 1 column.")).to_be_visible()
        choose(page, "Data", "Iris")
        expect(page.get_by_text("150 rows, 4 columns.")).to_be_visible()


def test_a_file_over_the_limit_is_refused_in_words(visit):
    page = visit()
    upload(page, "huge.csv", bytes(26 * 2**20))
    expect(page.get_by_role("alert")).to_contain_text("“huge.csv” was not opened. It has 26 MB, and the limit is 20 MB")
    upload(page, "small.csv", b"u,v,c\n1,2,a\n2,1,b\n")
    expect(page.get_by_test_id("board")).to_have_attribute("data-points", "2")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_label("Data", exact=True).select_option("moons")
    expect(page.get_by_label("Class column")).to_have_count(0)


def test_a_price_stays_a_number_until_one_press_cuts_it(visit):
    page = visit()
    rows = "".join(f"{50 + i}.5,{i * 7 % 31},{1000 + 13 * i}\n" for i in range(60))
    upload(page, "houses.csv", f"size,age,price\n{rows}".encode())
    expect(page.get_by_role("combobox", name="Column to predict")).to_have_value("price")
    expect(page.get_by_text("“price” is a number").first).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Cut it into 3 classes").click()
    expect(page.get_by_test_id("board")).to_have_attribute("data-points", "60")
    settle(page)
    page.reload()
    expect(page.get_by_role("combobox", name="Cut into")).to_have_value("3 classes")
    settle(page)
    page.get_by_role("radio", name="A number").click()
    expect(page.get_by_test_id("board")).to_have_attribute("data-points", "0")
    settle(page)
    page.get_by_role("link", name="See how it was read").click()
    expect(page.locator(".iaa-stats").last).to_have_text("Lowest1000Mean1383.5Highest1767")
