"""DOT to SVG, laid out by the Graphviz inside pygraphviz's wheels, so that no `dot` program is needed."""

from __future__ import annotations

import html
import re
import threading
from collections.abc import Mapping

from iaa_core.dot import FONT, label
from iaa_core.views.markup import Html

__all__ = ["FONT", "inline_svg", "label", "svg_file"]

_GRAPHVIZ = threading.Lock()  # the C library keeps global state
_CLUTTER = re.compile(r"<!--.*?-->|<title>.*?</title>|\n", re.DOTALL)


def svg_file(dot: str) -> str:
    """A stand-alone SVG document."""
    import pygraphviz  # slow to import, and only needed once a diagram is shown

    with _GRAPHVIZ:
        graph = pygraphviz.AGraph(string=dot)
        try:
            return str(graph.draw(format="svg", prog="dot").decode())
        finally:
            graph.close()


def inline_svg(dot: str, description: str, hooks: Mapping[str, Mapping[str, str]] | None = None) -> Html:
    """An SVG for a panel, whose black follows the theme's text colour.

    `hooks` gives extra attributes, such as `data-spot`, to the nodes and edges that have these DOT `id`s.
    """
    document = svg_file(dot)
    body = _CLUTTER.sub("", document[document.index("<svg") :])
    body = body.replace('<polygon fill="white" stroke="none"', '<polygon fill="none" stroke="none"', 1)
    body = body.replace('stroke="black"', 'stroke="currentColor"').replace('fill="black"', 'fill="currentColor"')

    def hook(match: re.Match[str]) -> str:
        attributes = (hooks or {}).get(match[1], {})
        return "<g" + "".join(f' {name}="{html.escape(value)}"' for name, value in attributes.items())

    opening = Html('<svg class="iaa-graph" fill="currentColor" role="group" aria-label="{}"').format(description)
    return opening + Html(re.sub(r'<g id="([^"]*)"', hook, body).removeprefix("<svg"))
