"""The HTML of one cell's output. It carries the app's own styles, limited to itself, and takes the page's colours."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from iaa_core.data.location import APP_FOLDER
from iaa_core.views.markup import Html, join, note, shortened

_SHEETS = (
    APP_FOLDER / "pages/live/web/markup.css",
    APP_FOLDER / "pages/lab/web/models.css",
    Path(__file__).with_suffix(".css"),
)
_COMMENT_OR_AT_RULE = re.compile(r"/\*.*?\*/|@[^{]*\{(?:[^{}]|\{[^{}]*\})*\}", re.DOTALL)
_MOST_NOTES = 5


def output(heading: str, notes: Sequence[str], *parts: Html) -> str:
    remarks = (note(shortened(text, 500)) for text in notes[:_MOST_NOTES])
    body = Html('<div class="iaa-body"><p class="iaa-heading">{}</p>{}</div>').format(heading, join(*parts, *remarks))
    used = {name for names in re.findall(r'class="([^"]*)"', body) for name in names.split()}
    style = "".join(rule for classes, rule in _rules() if classes & used)
    return f'<div class="iaa-output"><style>{style}</style>{body}</div>'


@cache
def _rules() -> list[tuple[set[str], str]]:
    """For each rule, the classes that it names, and the rule as one that applies only inside an output."""
    text = " ".join(_COMMENT_OR_AT_RULE.sub("", "".join(path.read_text("utf-8") for path in _SHEETS)).split())
    return [
        (set(re.findall(r"\.([\w-]+)", selectors)), f".iaa-output :is({selectors.strip()}){{{declarations}}}")
        for selectors, declarations in re.findall(r"([^{}]+)\{([^{}]*)\}", text)
    ]
