"""A model's output in a page that has styles of its own, as a notebook has."""

import pytest

from iaa_core import SVM, DecisionTree
from iaa_core.data.builtin import load_table

OUTSIDE = '<div id="outside" class="iaa-body iaa-table"><p class="iaa-note">a</p><table><tr><td>b</table></div>'
STYLES = """() => [...document.querySelectorAll('html, body, #outside, #outside *')].map((element) => {
    const style = getComputedStyle(element);
    return ['color', 'font', 'margin', 'padding', 'border', '--line'].map((name) => style.getPropertyValue(name));
})"""


@pytest.mark.parametrize("ink", ["rgb(20, 20, 20)", "rgb(240, 240, 240)"])
def test_an_output_takes_the_pages_ink_and_changes_nothing_outside_itself(browser, ink):
    penguins = load_table("penguins")
    outputs = "".join(
        model.fit(penguins.X, penguins.y)._repr_html_() for model in (DecisionTree(), SVM(standardise=True))
    )
    with browser.new_page(viewport={"width": 1000, "height": 800}) as page:
        page.set_content(f'<body style="color:{ink}">{OUTSIDE}')
        before = page.evaluate(STYLES)
        page.set_content(f'<body style="color:{ink}">{OUTSIDE}{outputs}')
        assert page.evaluate(STYLES) == before
        assert page.locator(".iaa-graph text").first.evaluate("(text) => getComputedStyle(text).fill") == ink
        assert page.locator(".iaa-output td").first.evaluate("(cell) => getComputedStyle(cell).color") == ink
        assert page.locator(".iaa-bar > span").first.bounding_box()["height"] > 5
        tables = page.locator(".iaa-output .iaa-table")
        assert tables.evaluate_all("(tables) => tables.every((table) => table.scrollWidth <= table.clientWidth)")
