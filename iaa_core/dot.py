"""Text inside Graphviz's DOT language."""

from __future__ import annotations

import re

import graphviz

FONT = "Helvetica"
_CONTROL_CHARACTERS = re.compile("[\x00-\x1f\x7f\ufffe\uffff]")


def label(*lines: object) -> str:
    """A DOT label of these lines, in which every character is shown as it is."""
    texts = (_CONTROL_CHARACTERS.sub(" ", str(line)).replace("\\", "\\\\").replace("&", "&amp;") for line in lines)
    return str(graphviz.nohtml("\\n".join(texts)))
