"""A slide's text as HTML. It is Markdown without links, pictures or tags, so it can never run or load anything."""

from __future__ import annotations

from collections.abc import Mapping

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from iaa_core.views.markup import Html
from pages.lectures.slides.formulas import formula_html

_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["emphasis", "backticks", "escape", "newline", "list", "blockquote", "table"]
)
_MARKDOWN.use(
    dollarmath_plugin,
    allow_labels=False,
    allow_space=False,  # these two keep "from $5 to $10" as text
    allow_digits=False,
    renderer=lambda source, options: str(formula_html(source)),
)


def words_html(text: str, pictures: Mapping[str, str] | None = None) -> Html:
    return Html(_MARKDOWN.render(text))


def plain_words(text: str) -> str:
    """As it reads, without its marks and on one line."""
    return words_html(text).striptags()
