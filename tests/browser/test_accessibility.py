import pytest

from iaa_core.catalog import ALGORITHMS
from pages.lessons.contents import LESSONS
from pages.lessons.tab import TabGroup
from pages.workspace.formats.document import PAGES
from tests.browser.driving import ROOT, open_tab, settle
from tests.conftest import unavailable

pytestmark = pytest.mark.nothing_ahead

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => {
  const ours = document.querySelectorAll('.iaa-live, .iaa-html, .iaa-brand, .iaa-lecture');
  const { violations } = await axe.run(ours, { resultTypes: ['violations'] });
  return violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`);
}"""
TOO_WIDE = "document.querySelector('[data-testid=stMain]').scrollWidth > innerWidth"


def each_view(page, title):
    """Show each tab of a lesson, or each algorithm of the Playground, and yield its name."""
    if title == "Playground":
        for key in ALGORITHMS:
            page.get_by_label("Algorithm").select_option(key)
            settle(page)
            yield key
        return
    if title not in LESSONS:
        yield "first"
        for tab in page.get_by_role("tab").all()[1:]:
            tab.click()
            page.locator("[role=tabpanel]:visible [data-testid=stElementContainer]").first.wait_for()
            settle(page)
            yield tab.inner_text()
    for tab in LESSONS.get(title, ()):
        inner = tab.tabs.values() if isinstance(tab, TabGroup) else ()
        for name in (tab.title, *(one.title for one in inner)):
            open_tab(page, name)
            yield name


@pytest.mark.parametrize("title", PAGES)
@pytest.mark.parametrize(("width", "scheme"), [(1366, "light"), (390, "dark")])
def test_nothing_serious_and_nothing_wider_than_the_screen(visit, title, width, scheme):
    if not AXE.exists():
        unavailable("axe-core is not installed; install it with: npm install")
    path = "/" if title == "Playground" else f"/{title.lower()}"
    page = visit(path, viewport={"width": width, "height": 768}, color_scheme=scheme, reduced_motion="reduce")
    page.evaluate(AXE.read_text("utf-8"))
    found = {}
    for name in each_view(page, title):
        found[name] = page.evaluate(SERIOUS) + ["too wide"] * page.evaluate(TOO_WIDE)
    assert {name: faults for name, faults in found.items() if faults} == {}
