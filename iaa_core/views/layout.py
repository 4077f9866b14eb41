"""DOT to SVG, laid out by the Graphviz inside pygraphviz's wheels, so that no `dot` program is needed."""

from __future__ import annotations

import html
import re
import threading
from collections.abc import Mapping, Sequence

from iaa_core.cache import cached
from iaa_core.views.markup import Html

_INCH = 72  # points
_GRAPHVIZ = threading.Lock()  # the C library keeps global state
_CLUTTER = re.compile(r"<!--.*?-->|<title>.*?</title>|\n", re.DOTALL)


def svg_file(dot: str) -> str:
    """A stand-alone SVG document."""
    return _laid_out(dot, "svg")


def centres(widths: Sequence[int], parents: Sequence[int | None], gap: int) -> list[float]:
    """How far from the left each box of a tree goes, in points. Children keep their order, at least `gap` apart."""
    boxes = "".join(f"{i} [width={width / _INCH:.4f}] " for i, width in enumerate(widths))
    edges = "".join(f"{parent} -> {i} " for i, parent in enumerate(parents) if parent is not None)
    style = f'ordering=out splines=none nodesep={gap / _INCH:.4f} node [shape=box fixedsize=true label=""]'
    return _centres(f"digraph {{ {style} {boxes}{edges}}}")


@cached
def _centres(dot: str) -> list[float]:
    return [_INCH * float(x) for x in re.findall(r"^node \d+ (\S+)", _laid_out(dot, "plain"), re.MULTILINE)]


def _laid_out(dot: str, form: str) -> str:
    import pygraphviz  # slow to import, and only needed once a diagram is shown

    with _GRAPHVIZ:
        graph = pygraphviz.AGraph(string=dot)
        try:
            return str(graph.draw(format=form, prog="dot").decode())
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
