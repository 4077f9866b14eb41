"""Small pieces of HTML for panels and worked arithmetic.

`Html` is markup and a plain `str` is text: every function here escapes text and passes markup through, so a user's
column called <b> stays a name. Build markup with `Html("<p>{}</p>").format(text)`, never with an f-string. Only the
pieces below call `escape` themselves, because a frame has hundreds of them and `format` is slow.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from markupsafe import Markup, escape

from iaa_core.views import palette

Html = Markup


def shortened(text: object, most: int) -> str:
    """At most so many characters, the last an ellipsis if any were cut."""
    whole = str(text)
    return whole if len(whole) <= most else f"{whole[: most - 1]}…"


def join(*parts: object, between: str = "") -> Html:
    return Html(str(escape(between)).join(map(escape, parts)))


def _wrapped(opening: str, parts: Iterable[object], closing: str) -> Html:
    return Html("".join([opening, *map(escape, parts), closing]))


def paragraph(*parts: object) -> Html:
    return _wrapped("<p>", parts, "</p>")


def bold(content: object) -> Html:
    return _wrapped("<b>", [content], "</b>")


def styled(css_class: str, *parts: object) -> Html:
    return _wrapped(f'<div class="{escape(css_class)}">', parts, "</div>")


def note(*parts: object) -> Html:
    """A remark in smaller, quieter type."""
    return _wrapped('<p class="iaa-note">', parts, "</p>")


def formula(*parts: object) -> Html:
    """One line of arithmetic, which wraps where it must."""
    return styled("iaa-formula", *parts)


def fraction(top: object, bottom: object) -> Html:
    return Html('<span class="iaa-fraction"><span>{}</span><i>/</i><span>{}</span></span>').format(top, bottom)


def chip(label: int, name: object) -> Html:
    """A class's marker and name."""
    marker = f'<span aria-hidden="true" style="color:{palette.colour(label)}">{palette.glyph(label)}</span>'
    return _wrapped(f'<span class="iaa-chip">{marker} ', [name], "</span>")


def bar(share: float, colour: str = palette.ACCENT) -> Html:
    """A horizontal bar filled to `share` of its width."""
    width = f"{100 * min(max(share, 0.0), 1.0):.1f}"
    return Html('<span class="iaa-bar"><span style="width:{}%;background:{}"></span></span>').format(width, colour)


def stats(*pairs: tuple[object, object]) -> Html:
    """A row of large figures, each given as (label, value)."""
    items = "".join(f"<div><dt>{escape(label)}</dt><dd>{escape(value)}</dd></div>" for label, value in pairs)
    return Html(f'<dl class="iaa-stats">{items}</dl>')


def table(header: Sequence[object], rows: Iterable[Sequence[object]], marked: Iterable[int] = ()) -> Html:
    """A table that scrolls when it is too large, with the rows at the `marked` positions highlighted."""
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in header)
    chosen, body = set(marked), ""
    for i, row in enumerate(rows):
        cells = "".join(f"<td>{escape(cell)}</td>" for cell in row)
        body += f'<tr class="iaa-marked">{cells}</tr>' if i in chosen else f"<tr>{cells}</tr>"
    whole = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return Html(f'<div class="iaa-table" tabindex="0">{whole}</div>')


def wide_table(header: Sequence[str], rows: Iterable[Sequence[object]], marked: Iterable[int] = ()) -> Html:
    """On a phone, only three columns stay side by side. A row's other cells go below them, each with its heading."""
    headed = Html('<div data-heading="{}">{}</div>').format
    lines = ([*row[:3], *map(headed, header[3:], row[3:])] for row in rows)
    return Html(str(table(header, lines, marked)).replace("iaa-table", "iaa-table iaa-wide", 1))


def chooses(key: str, value: str, content: object, *, chosen: bool = False) -> Html:
    """A button in a live panel that sets the control `key` (a `Picked` or a `Choice`) to `value`."""
    button = Html(
        '<button type="button" class="iaa-pick" data-choose="{}" data-value="{}" aria-pressed="{}">{}</button>'
    )
    return button.format(key, value, str(chosen).lower(), content)


def toggles(key: str, word: str) -> dict[str, str]:
    """Attributes for an element whose click adds `word` to, or drops it from, the space-separated `Picked` `key`."""
    return {"data-toggle": key, "data-value": word, "role": "button", "tabindex": "0"}
