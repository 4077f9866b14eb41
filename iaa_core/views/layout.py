"""DOT to SVG, laid out by the Graphviz inside pygraphviz's wheels, so that no `dot` program is needed."""

from __future__ import annotations

import html
import re
import threading
from collections.abc import Mapping, Sequence
from contextlib import closing

from iaa_core.cache import CACHE
from iaa_core.views.markup import Html

_INCH = 72  # points
_GRAPHVIZ = threading.Lock()  # the C library keeps global state
_CLUTTER = re.compile(r"<!--.*?-->|<title>.*?</title>|\n", re.DOTALL)


def svg_file(dot: str) -> str:
    """A stand-alone SVG document."""
    from pygraphviz import AGraph  # slow to import, and only needed once a diagram is shown

    with _GRAPHVIZ, closing(AGraph(string=dot)) as graph:
        return str(graph.draw(format="svg", prog="dot").decode())


def centres(widths: Sequence[int], parents: Sequence[int | None], gap: int) -> list[float]:
    """How far from the left each box of a tree goes, in points. Children keep their order, at least `gap` apart."""
    return CACHE.get((__name__, *widths, *parents, gap), lambda: _centres(widths, parents, gap))


def _centres(widths: Sequence[int], parents: Sequence[int | None], gap: int) -> list[float]:
    """It calls Graphviz's own functions to make the graph, because DOT text would go through a temporary file."""
    from pygraphviz import AGraph, graphviz

    style = {"ordering": "out", "splines": "none", "nodesep": f"{gap / _INCH:.4f}"}
    with _GRAPHVIZ, closing(AGraph(directed=True, strict=False, **style)) as graph:
        graph.node_attr.update(shape="box", fixedsize="true", label="", width="1")
        nodes = [graphviz.agnode(graph.handle, b"%d" % i, True) for i in range(len(widths))]
        for node, width, parent in zip(nodes, widths, parents, strict=True):
            graphviz.agset(node, b"width", b"%.4f" % (width / _INCH))
            if parent is not None:
                graphviz.agedge(graph.handle, nodes[parent], node, None, True)
        places = graph.draw(format="plain", prog="dot")
    return [_INCH * float(line.split()[2]) for line in places.splitlines() if line.startswith(b"node")]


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
