"""An HTML page that stands alone: its styles are inside it, so it opens and prints without a connection."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from iaa_core.views.markup import Html
from pages.live.sheets import SHEETS

_START = Html(
    '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
    "<title>{title}</title><style>{style}</style>{script}</head>\n<body><main>"
)


def page(
    title: str, app_styles: Sequence[str], own_style: Path, body: Iterable[Html], script: str = ""
) -> Iterator[str]:
    """The page in pieces. `app_styles` names the style sheets that its markup needs."""
    own = (path.read_text("utf-8") for path in (Path(__file__).with_suffix(".css"), own_style))
    style = Html("".join([*(SHEETS[name] for name in app_styles), *own]))
    yield _START.format(title=title, style=style, script=Html(f"<script>{script}</script>" if script else ""))
    yield from body
    yield "</main></body></html>\n"
