"""A slide's text as HTML. It is Markdown without tags, so it can never run or load anything.

A link must start with https://, and a picture must be one of the lecture's own. Any other is shown as it was typed.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from iaa_core.cache import cached
from iaa_core.errors import DataError
from iaa_core.views.markup import Html
from pages.lectures.slides import pictures
from pages.lectures.slides.formulas import formula_html

_LINK = Html('<a href="{}" title="{}" target="_blank" rel="noopener noreferrer">')
_PICTURE = Html('<img data-picture="{}" width="{}" height="{}" alt="{}" style="--shape:{:.4f};--width:{}px">')
"""web/pictures.js gives it its content."""
_ROW_OF_A_TABLE = re.compile(r"(?m)^ *\|.*$")
_FORMULA = re.compile(r"\$(?=\S)[^$]*(?<=\S)\$(?!\d)")
# These two look only a short way ahead, or a long text could keep the server busy for minutes.
_STRAY_LATEX = re.compile(r"\$[^$]{0,80}?(?:\\[A-Za-z]|[\^=]|[A-Za-z] ?[+_])[^$]{0,80}\$|\\[A-Za-z]+\{[^ ]*")
_IN_BRACKETS = re.compile(r"(?<!\\)\\(?:\(.{0,200}?\\\)|\[[^\\^_=]{0,80}[\\^_=].{0,200}?\\\])")
_AS_TYPED = Html("<code>{}</code>")


class _Drawing(NamedTuple):
    """What the rules for one text share."""

    pictures: Mapping[str, pictures.Facts]
    faults: list[str]


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(re.match(r"https://[^/@]+(/|$)", url, re.IGNORECASE) or pictures.NAME.fullmatch(url))


def words_html(text: str, own_pictures: Mapping[str, str] | None = None) -> Html:
    return _drawn(text, _facts(text, own_pictures or {}))[0]


def faults_in(text: str, own_pictures: Mapping[str, str]) -> list[str]:
    """A sentence for each formula, picture or link that is shown as it was typed."""
    return _drawn(text, _facts(text, own_pictures))[1]


def _facts(text: str, own_pictures: Mapping[str, str]) -> dict[str, pictures.Facts]:
    return {name: pictures.facts(own_pictures[name]) for name in pictures_in(text) if name in own_pictures}


@cached
def _drawn(text: str, own_pictures: Mapping[str, pictures.Facts]) -> tuple[Html, list[str]]:
    drawing = _Drawing(own_pictures, [])
    html = Html(_MARKDOWN.render(_ROW_OF_A_TABLE.sub(_with_bars_kept, text), {"drawing": drawing}))
    return html, list(dict.fromkeys([*drawing.faults, *_not_recognised(text)]))


def _with_bars_kept(row: re.Match[str]) -> str:
    """The bar in P(y|x) would end a table's cell."""
    return _FORMULA.sub(lambda formula: re.sub(r"(?<!\\)\|", r"\\|", formula[0]), row[0])


def _not_recognised(text: str) -> Iterator[str]:
    """What looks like a link, a picture or a formula, but is plain words to the parser."""
    tokens = _inline_tokens(_ROW_OF_A_TABLE.sub(_with_bars_kept, text))
    prose = [token.content for token in tokens if token.type == "text"]
    for target in (target for words in prose for target in re.findall(r"\]\(([^()\s]+)\)", words)):
        yield f"“{target[:60]}” is not a picture of this lecture, or a link that starts with https://."
    for stray in [*_IN_BRACKETS.findall(text), *(stray for words in prose for stray in _STRAY_LATEX.findall(words))]:
        yield f"“{stray[:60]}” is not read as a formula. Put it between $ signs, with no space or digit beside them."


def plain_words(text: str) -> str:
    """As it reads, without its marks and on one line. A formula stays in LaTeX, which keeps its meaning."""
    return Html(_MARKDOWN.render(text, {"drawing": None})).striptags()


def pictures_in(text: str) -> list[str]:
    """The names of the pictures that it asks for."""
    tokens = _inline_tokens(text) if "![" in text else ()
    return [str(token.attrs["src"]) for token in tokens if token.type == "image"]


def _inline_tokens(text: str) -> Iterator[Token]:
    return (token for block in _MARKDOWN.parse(text) for token in block.children or ())


def _formula(tokens: Sequence[Token], at: int, drawing: _Drawing | None) -> Html:
    source, is_block = tokens[at].content.strip(), tokens[at].type != "math_inline"
    if drawing is None:
        return Html("{}\n" if is_block else "{}").format(source)
    try:
        drawn = formula_html(source, is_block=is_block)
    except DataError as error:
        drawing.faults.append(f"The formula “{source[:60]}{'…' * (len(source) > 60)}” cannot be drawn. {error}")
        drawn = _AS_TYPED.format(source)
    return Html('<span class="math {}">{}</span>').format("block" if is_block else "inline", drawn)


def _picture(tokens: Sequence[Token], at: int, drawing: _Drawing | None) -> Html:
    name, about = str(tokens[at].attrs["src"]), tokens[at].content
    if drawing is None:
        return Html.escape(about)
    if name not in drawing.pictures:
        drawing.faults.append(f"This lecture has no picture called “{name[:60]}”. Add it from a file.")
        return Html.escape(f"![{about}]({name})")
    digest, width, height = drawing.pictures[name]
    return _PICTURE.format(digest, width, height, about, width / height, width)


def _link(tokens: Sequence[Token], at: int, drawing: _Drawing | None) -> Html:
    """Both of its ends. The parser also lets a picture's name through, as in [a](b), which is no link."""
    opening = next(token for token in tokens[at::-1] if token.type == "link_open")
    address, is_start = str(opening.attrs["href"]), opening is tokens[at]
    if not pictures.NAME.fullmatch(address):
        return _LINK.format(address, address) if is_start else Html("</a>")
    if drawing and is_start:
        drawing.faults.append(f"“{address}” is not a link that starts with https://. A picture starts with ![.")
    return Html.escape("[" if is_start else f"]({address})")


def _paragraph(tokens: Sequence[Token], at: int, drawing: _Drawing | None) -> Html:
    """One that has only pictures shows them side by side."""
    parts = [part for part in tokens[at + 1].children or () if part.type != "softbreak" and part.content != " "]
    is_pictures = all(part.type == "image" for part in parts)
    return Html("" if tokens[at].hidden else '<p class="iaa-pictures">' if is_pictures else "<p>")


def _rule(draw: Callable[[Sequence[Token], int, _Drawing | None], Html]) -> Callable[..., str]:
    def rule(renderer: Any, tokens: Sequence[Token], at: int, options: Any, shared: Mapping[str, Any]) -> str:
        return str(draw(tokens, at, shared["drawing"]))

    return rule


_MARKDOWN = _Markdown("zero", {"breaks": True, "linkify": True})
_MARKDOWN.enable(["emphasis", "backticks", "escape", "newline", "list", "blockquote", "table"])
_MARKDOWN.enable(["link", "image", "autolink", "linkify"])
# Without spaces or digits beside its signs, so that "from $5 to $10" stays text.
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True)
_RULES = {"image": _picture, "link_open": _link, "link_close": _link, "paragraph_open": _paragraph}
for _name, _draw in (_RULES | dict.fromkeys(["math_inline", "math_inline_double", "math_block"], _formula)).items():
    _MARKDOWN.add_render_rule(_name, _rule(_draw))
