"""Our HTML, rewritten to need none of our style sheets and to pass through Moodle's text filters unchanged."""

from __future__ import annotations

import html
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from iaa_core.views.markup import Html

CLASS_STYLES = {
    "edge": "",
    "iaa-axis": "fill:none;stroke:currentColor;opacity:.45",
    "iaa-bar": "display:inline-block;width:6em;height:.7em;background:#ddd",
    "iaa-chip": "white-space:nowrap",
    "iaa-formula": "margin:.4em 0",
    "iaa-fraction": "display:inline-block;margin:.1em;line-height:1.2;text-align:center;vertical-align:middle",
    "iaa-graph": "",
    "iaa-marked": "background:#e8e6fb;color:#1d2125;font-weight:bold",
    "iaa-neural-name": "paint-order:stroke;stroke:#fff;stroke-linejoin:round;stroke-width:.35em",
    "iaa-note": "font-size:.9em",
    "iaa-practice-beside": "",
    "iaa-stats": "display:flex;flex-wrap:wrap;gap:0 1.6em",
    "iaa-table": "margin:.5em 0 1em;overflow-x:auto",
    "iaa-trees-line": "",
    "node": "",
}
"""Every class that a problem may use, in its HTML or in a picture. Those with no style need none in Moodle."""
_TAG_STYLES = {
    "details": "margin:1em 0",
    "table": "border-collapse:collapse",
    "td": "padding:.2em .6em",
    "th": "padding:.2em .6em;text-align:left",
    "tr": "border-bottom:1px solid #aaa",
}
_FLATTENED = {"details": "div", "summary": "div"}
_KEPT_ATTRIBUTES = ("aria-hidden", "colspan", "rowspan", "scope", "start")
_SVG_NAMESPACE = "http://www.w3.org/2000/svg"
_PIXELS = {"": 1.0, "px": 1.0, "pt": 4 / 3, "em": 16.0}

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ACTIVE = re.compile(r"[{}~\\$@]|\((?=(?:[hny ]|grr|heart|martin)\))|-(?=[][()|./DIPXop])|:(?=[()]|o\))")
"""What Moodle could take for a cloze field, for TeX, for the address of a file or for part of an emoticon."""


class Portable(NamedTuple):
    """`pictures` holds the SVG files that `html` shows, by name."""

    html: Html
    pictures: dict[str, bytes]


def portable(markup: Html, folder: str) -> Portable:
    """Classes become inline styles, and each inline SVG becomes a file that is expected in `folder`."""
    writer = _Writer(folder)
    return Portable(Html(writer.content(_parsed(markup))), writer.pictures)


@lru_cache(maxsize=4096)
def inert(text: str) -> str:
    """Text as HTML in which Moodle finds nothing to act on."""
    return _ACTIVE.sub(lambda found: f"&#{ord(found[0])};", html.escape(xml_characters(text), quote=False))


def xml_characters(text: str) -> str:
    """XML has no way to write most control characters, so each becomes the replacement character."""
    return _NOT_IN_XML.sub("\ufffd", text)


def _parsed(markup: Html) -> Element:
    """Our HTML is XML but for a few spellings, and the XML parser is many times faster than `html.parser`."""
    text = xml_characters(str(markup)).replace(f' xmlns="{_SVG_NAMESPACE}"', "")
    text = text.replace("<details open>", "<details>").replace("<br>", "<br/>").replace("&nbsp;", "\xa0")
    return ElementTree.fromstring(f"<div>{text}</div>")


class _Writer:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.pictures: dict[str, bytes] = {}

    def content(self, parent: Element) -> str:
        pieces = [inert(parent.text)] if parent.text else []
        for child in parent:
            pieces.append(self._element(child))
            if child.tail:
                pieces.append(inert(child.tail))
        return "".join(pieces)

    def _element(self, element: Element) -> str:
        if element.tag == "svg":
            return self._picture(element)
        if element.tag == "br":
            return "<br>"
        classes = element.get("class", "")
        if classes == "iaa-bar":
            element[0].set("style", f"display:block;height:100%;{element[0].get('style')}")
        content = self._fraction(element) if classes == "iaa-fraction" else self.content(element)
        start, end = _tags(element.tag, *element.items())
        return start + content + end

    def _fraction(self, fraction: Element) -> str:
        """Stacked to the eye. Where it is copied, spoken or stripped of its styles, it reads ((a + b)/c)."""
        top, _, bottom = fraction
        (open_top, close_top), (open_bottom, close_bottom) = _brackets(top), _brackets(bottom)
        return (
            f'<span style="font-size:0;display:block">({open_top}</span>{self.content(top)}'
            f'<span style="font-size:0;display:block;border-top:1px solid">{close_top}/{open_bottom}</span>'
            f'{self.content(bottom)}<span style="font-size:0;display:block">{close_bottom})</span>'
        )

    def _picture(self, svg: Element) -> str:
        name = f"picture-{len(self.pictures) + 1}.svg"
        description = inert(svg.get("aria-label", "A picture")).replace('"', "&quot;")
        width, height = _size(svg)
        self.pictures[name] = _svg_file(svg, width, height)
        return (
            f'<img src="{self.folder}/{name}" alt="{description}" width="{width}" height="{height}" '
            'style="display:block;max-width:100%;height:auto;margin:.5em 0">'
        )


@lru_cache(maxsize=1024)
def _tags(tag: str, *attributes: tuple[str, str]) -> tuple[str, str]:
    """An element's start tag and end tag."""
    kept = [(name, value) for name, value in attributes if name in _KEPT_ATTRIBUTES]
    if style := _style(tag, dict(attributes)):
        kept.append(("style", style))
    written = "".join(f' {name}="{html.escape(value)}"' for name, value in kept)
    tag = _FLATTENED.get(tag, tag)
    return f"<{tag}{written}>", f"</{tag}>"


def _style(tag: str, attributes: Mapping[str, str]) -> str:
    of_classes = map(CLASS_STYLES.get, attributes.get("class", "").split())
    return ";".join(filter(None, [_TAG_STYLES.get(tag), *of_classes, attributes.get("style")]))


def _brackets(term: Element) -> tuple[str, str]:
    is_simple = len(term) == 0 and re.fullmatch(r"[\d.]+|\w", term.text or "")
    return ("", "") if is_simple else ("(", ")")


def _size(svg: Element) -> tuple[int, int]:
    """In pixels: the width that the picture asks for, or else that of its view box."""
    _, _, box_width, box_height = map(float, svg.attrib["viewBox"].split())
    widths = f"{svg.get('style', '')};width:{svg.get('width', '')}"
    asked = re.search(r"(?:^|;)\s*(?:max-)?width:\s*([\d.]+)(px|pt|em|)\s*(?:;|$)", widths)
    width = float(asked[1]) * _PIXELS[asked[2]] if asked else box_width
    return round(width), round(width * box_height / box_width)


def _svg_file(svg: Element, width: int, height: int) -> bytes:
    """A file inherits nothing from the page, so it names its own ink, paper and font."""
    own = {"xmlns": _SVG_NAMESPACE, "width": str(width), "height": str(height), "style": "background:#fff"}
    root = Element("svg", {"color": "#1d2125", "font-family": "sans-serif"} | svg.attrib | own)
    for name in ("class", "role", "aria-label"):
        root.attrib.pop(name, None)
    root.extend(svg)
    for element in root.iterfind(".//*[@class]"):
        if style := _style(element.tag, element.attrib):
            element.set("style", style)
        del element.attrib["class"]
    return ElementTree.tostring(root, encoding="unicode").encode()
