import re

import pytest
from playwright.sync_api import expect

from iaa_core.jobs import finished
from iaa_core.practice.homework.dealing import deal
from iaa_core.practice.homework.plan import HomeworkPlan
from iaa_core.practice.kinds import KINDS
from pages.practice.exports.printing import key_html, sheets_html
from tests.browser.downloads import download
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
    page.get_by_label("Gini").fill("99")
    expect(page.get_by_text("✓ Right")).to_have_count(2)
    settle(page)
    page.reload()
    expect(page.get_by_label("Gini")).to_have_value("99")
    expect(page.get_by_text("✓ Right")).to_have_count(2)
    page.get_by_text("Show the worked solution").click()
    expect(page.get_by_test_id("solution")).to_contain_text("= 0.971")

    page.get_by_role("button", name="Next problem").click()
    expect(page).to_have_url(re.compile("kind=impurity&seed=6$"))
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


def test_a_student_gets_hints_and_a_slide_and_their_mistake_comes_back_in_a_round(visit, app):
    page = visit("/practice?kind=theorem&seed=5", viewport={"width": 390, "height": 800})
    page.get_by_role("button", name="Show a hint").click()
    expect(page.get_by_test_id("hints").get_by_role("listitem")).to_have_count(1)
    page.get_by_role("textbox").first.fill("0.25")
    page.get_by_role("link", name="The slide that teaches this").click()
    expect(page.get_by_test_id("slide")).to_contain_text("Bayes' theorem turns the condition around")
    page.go_back()
    page.get_by_role("button", name="Next hint").click()
    expect(page.get_by_test_id("hints").get_by_role("listitem")).to_have_count(2)
    expect(page.get_by_text("Hint 2 of")).to_be_in_viewport()
    expect(page.get_by_role("textbox").first).to_have_value("0.25")
    page.get_by_role("textbox").last.fill("7")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Not yet")).to_have_count(2)

    page.goto(app + "/practice?tab=record")
    expect(page.get_by_role("row", name="Bayes' theorem")).to_have_text("Bayes' theorem ↻––1")
    assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= 390
    page.get_by_role("button", name="Start a round on Bayes").click()
    expect(page).to_have_url(re.compile(r"\?tab=round$"))
    expect(page.get_by_text("You have solved 0 of 6")).to_be_visible()
    page.get_by_role("button", name="Next problem").click()
    expect(page.get_by_role("radio", name="2", exact=True)).to_be_checked()


def test_homework_is_saved_as_just_typed_and_is_the_same_after_a_reload(visit):
    page = visit("/practice?tab=homework")
    names = ["Zé <b>Ninguém</b>", "=1+1", "Ana " + "Conceição " * 12]

    def saved(label):
        return download(page.get_by_role("button", name=label))

    page.get_by_label("Class list").fill("\n".join(names))
    sheets = saved("Sheets")
    before = sheets.read_bytes()
    assert saved("Moodle XML").read_text("utf-8").count('type="cloze"') == 9
    page.get_by_label("Class list").fill("\n".join([*names, "Late"]))
    expect(page.get_by_test_id("homework")).to_contain_text("4 sheets")
    settle(page)
    page.reload()
    settle(page)
    assert saved("Sheets").read_bytes().startswith(before.removesuffix(b"</main></body></html>\n"))
    expect(page.get_by_test_id("homework")).to_contain_text("to “Late”")
    page.set_content(before.decode())
    expect(page.locator("h1 bdi")).to_have_text(names)


@pytest.mark.chromium_only("print media")
def test_each_student_starts_a_page_of_a4_and_every_kind_fits_on_it(browser):
    homework = finished(deal(HomeworkPlan("All", "every kind", tuple((kind, 1) for kind in KINDS), versions=3)))
    millimetre = 96 / 25.4
    with browser.new_page(viewport={"width": round(180 * millimetre), "height": 900}) as page:
        short = homework._replace(sheets=[sheet._replace(exercises=sheet.exercises[:1]) for sheet in homework.sheets])
        page.set_content(sheets_html(short).decode())
        sizes = re.findall(rb"/MediaBox \[0 0 (\d+)\S* (\d+)", page.pdf(prefer_css_page_size=True))
        assert sizes == [(b"594", b"841")] * 3
        page.set_content(key_html(short).decode())
        expect(page.get_by_text("every kind")).to_be_hidden()
        page.emulate_media(media="print")
        expect(page.get_by_text("every kind")).to_be_visible()
        for write in sheets_html, key_html:
            page.set_content(write(homework).decode())
            assert page.locator("article").count() == 3 * len(KINDS)
            too_large = """(tallest) => [...document.querySelectorAll("article, .question, .beside")]
                .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.offsetHeight > tallest)
                .map((box) => box.innerText.slice(0, 60))"""
            assert page.evaluate(too_large, 250 * millimetre) == []
