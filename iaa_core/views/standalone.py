"""The frame of a picture that needs no style sheet, so that it can be printed or saved as a file of its own."""

from __future__ import annotations

from iaa_core.views.markup import Html

_LETTER = 16  # the size of the picture's text, in the units of its view box


def standalone_svg(content: Html, width: int, height: int, about: str) -> Html:
    """Where there is room, its text is as large as the text around it. `about` describes it to a screen reader."""
    return Html(
        '<svg viewBox="0 0 {} {}" role="img" aria-label="{}" style="display:block;width:{:.1f}em;max-width:100%">'
        '<g font-size="{}" text-anchor="middle" fill="currentColor">{}</g></svg>'
    ).format(width, height, about, width / _LETTER, _LETTER, content)
