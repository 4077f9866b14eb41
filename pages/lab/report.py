"""A report as one HTML file. Its styles and Plotly's script are inside it, so it needs no connection."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from plotly.offline import get_plotlyjs

from iaa_core.views.exhibit import Exhibit, Section
from iaa_core.views.figures import on_paper
from iaa_core.views.markup import Html, bold, join, paragraph
from pages.lessons.paper import page

_SHEETS = ("markup", "evaluate", "trees", "bayes", "models", "lab")
_CHART = {
    "displaylogo": False,
    "responsive": True,
    "modeBarButtons": [["toImage"]],
    "toImageButtonOptions": {"scale": 2},
}


def report(title: str, sections: Sequence[Section], author: str = "") -> bytes:
    """Plotly's script goes in last, because each step of making the page would copy its 5 MB."""
    parts = (_section(number, section) for number, section in enumerate(sections, 1))
    heading = Html("<h1>{}</h1>").format(title) + (paragraph("By ", bold(author)) if author else "")
    body = Html("{}\n{}\n<footer>Made with IAA Playground.</footer>").format(heading, join(*parts, between="\n"))
    text = "".join(page(title, _SHEETS, Path(__file__).with_suffix(".css"), [body], script=";"))
    return text.encode().replace(b"<script>;", b"<script>" + get_plotlyjs().encode(), 1)


def _section(number: int, section: Section) -> Html:
    words, cards = paragraph(" ".join(section.sentences)), join(*map(_card, section.exhibits))
    return Html('<section><h2>{}. {}</h2>{}<div class="cards">{}</div></section>').format(
        number, section.title, words, cards
    )


def _card(exhibit: Exhibit) -> Html:
    """A figure takes the place of a panel that is only the same chart."""
    panel = exhibit.panel
    content = panel.content
    if exhibit.figure:
        chart = on_paper(exhibit.figure()).to_html(_CHART, include_plotlyjs=False, full_html=False, div_id=panel.name)
        content = Html(chart) + (content if "<table" in content else "")
    card = Html('<article class="iaa-body{}" data-testid="{}"><h3>{}</h3>{}</article>')
    return card.format(" wide" * panel.zoom, panel.name, panel.title, content)
