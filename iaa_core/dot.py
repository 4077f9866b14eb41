"""Text inside Graphviz's DOT language."""

from __future__ import annotations

import re

import graphviz

FONT = "Helvetica"
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f\ufffe\uffff]")


def printable(text: str) -> str:
    """The text with a space for each character that DOT or SVG cannot hold."""
    return _CONTROL_CHARACTERS.sub(" ", text)


def label(*lines: object) -> str:
    """A DOT label of these lines, in which every character is shown as it is."""
    texts = (printable(str(line)).replace("\\", "\\\\").replace("&", "&amp;") for line in lines)
    literal: str = graphviz.nohtml("\\n".join(texts))  # a plain str such as <OPEN> would be read as HTML
    return literal
