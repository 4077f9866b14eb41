"""Small pieces of HTML for panels and worked arithmetic.

`Html` is markup and a plain `str` is text: every function here escapes text and passes markup through, so a user's
column called <b> stays a name. Build markup with `Html("<p>{}</p>").format(text)`, never with an f-string.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from iaa_core.views import palette

Html = Markup


def shortened(text: object, most: int) -> str:
    """At most so many characters, the last an ellipsis if any were cut."""
    whole = str(text)
    return whole if len(whole) <= most else f"{whole[: most - 1]}…"


def join(*parts: object, between: str = "") -> Html:
    return Html.escape(between).join(Html.escape(part) for part in parts)


def paragraph(*parts: object) -> Html:
    return Html("<p>{}</p>").format(join(*parts))


def bold(content: object) -> Html:
    return Html("<b>{}</b>").format(content)


def styled(css_class: str, *parts: object) -> Html:
    return Html('<div class="{}">{}</div>').format(css_class, join(*parts))


def note(*parts: object) -> Html:
    """A remark in smaller, quieter type."""
    return Html('<p class="iaa-note">{}</p>').format(join(*parts))


def formula(*parts: object) -> Html:
    """One line of arithmetic, which wraps where it must."""
    return Html('<div class="iaa-formula">{}</div>').format(join(*parts))


def fraction(top: object, bottom: object) -> Html:
    return Html('<span class="iaa-fraction"><span>{}</span><i>/</i><span>{}</span></span>').format(top, bottom)


def chip(label: int, name: object) -> Html:
    """A class's marker and name."""
    template = Html('<span class="iaa-chip"><span aria-hidden="true" style="color:{}">{}</span> {}</span>')
    return template.format(palette.colour(label), palette.glyph(label), name)


def bar(share: float, colour: str = palette.ACCENT) -> Html:
    """A horizontal bar filled to `share` of its width."""
    width = f"{100 * min(max(share, 0.0), 1.0):.1f}"
    return Html('<span class="iaa-bar"><span style="width:{}%;background:{}"></span></span>').format(width, colour)


def stats(*pairs: tuple[object, object]) -> Html:
    """A row of large figures, each given as (label, value)."""
    items = join(*(Html("<div><dt>{}</dt><dd>{}</dd></div>").format(*pair) for pair in pairs))
    return Html('<dl class="iaa-stats">{}</dl>').format(items)


def table(header: Sequence[object], rows: Iterable[Sequence[object]], marked: Iterable[int] = ()) -> Html:
    """A table that scrolls when it is too large, with the rows at the `marked` positions highlighted."""
    head = join(*(Html('<th scope="col">{}</th>').format(cell) for cell in header))
    chosen, body = set(marked), []
    for i, row in enumerate(rows):
        cells = join(*(Html("<td>{}</td>").format(cell) for cell in row))
        body.append(Html('<tr class="iaa-marked">{}</tr>' if i in chosen else "<tr>{}</tr>").format(cells))
    frame = Html('<div class="iaa-table" tabindex="0"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>')
    return frame.format(head, join(*body))


def chooses(key: str, value: str, content: object, *, chosen: bool = False) -> Html:
    """A button in a live panel that sets the control `key` (a `Picked` or a `Choice`) to `value`."""
    button = Html(
        '<button type="button" class="iaa-pick" data-choose="{}" data-value="{}" aria-pressed="{}">{}</button>'
    )
    return button.format(key, value, str(chosen).lower(), content)


def toggles(key: str, word: str) -> dict[str, str]:
    """Attributes for an element whose click adds `word` to, or drops it from, the space-separated `Picked` `key`."""
    return {"data-toggle": key, "data-value": word, "role": "button", "tabindex": "0"}
