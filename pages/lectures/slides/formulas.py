"""A LaTeX formula as MathML, which the browser draws in the font data/fonts/math.woff2."""

from __future__ import annotations

import re

from math_core import LatexError, LatexToMathML

from iaa_core.errors import DataError
from iaa_core.views.markup import Html

MOST_PARTS = 300
"""Commands, groups and indices. Each may take the converter one call deeper, and 600 calls can overflow its stack."""
_PART = re.compile(r"\\[A-Za-z]+|[{\[^_]")
_CONVERTER = LatexToMathML(
    macros={"sign": r"\operatorname{sign}"},
    fancy_error=False,
    allow_unreliable_rendering=True,
    id_prefix="iaa-formula-",
)
_DEFINITION = re.compile(r"\\(?:[gex]?def|let|futurelet|(?:renew|new|provide)command|DeclareMathOperator)(?![A-Za-z])")
_ESCAPED_OR_SIGN = re.compile(r"\\.|[%#]", re.DOTALL)
_TEXT = re.compile(r"(?<=\\text\{)[^{}]*(?=\})")


def formula_html(source: str, *, is_block: bool = False) -> Html:
    """Raises DataError, with the cause, if it cannot be drawn."""
    if len(_PART.findall(source)) > MOST_PARTS:
        raise DataError("It is too long. Write it as several formulas.")
    if _DEFINITION.search(source):  # a few lines of them can unfold into gigabytes
        raise DataError("A formula cannot define commands.")
    try:
        mathml = _CONVERTER.convert_with_local_state(_as_meant(source), displaystyle=is_block)
    except LatexError as error:
        raise DataError(str(error).partition(": ")[2]) from error
    # Chromium does not stretch the line of \overline, so the style sheet draws it.
    return Html(mathml.replace('<mo stretchy="true">\u0332</mo>', '<mspace class="iaa-long-bar"></mspace>'))


def _as_meant(source: str) -> str:
    r"""LaTeX would silently drop what follows the % of 50%, and a \\ that is not in a table."""
    source = _ESCAPED_OR_SIGN.sub(lambda found: found[0] if len(found[0]) > 1 else f"\\{found[0]}", source)
    source = _TEXT.sub(lambda found: re.sub(r"(?<!\\)[_& ]", r"\\\g<0>", found[0]), source)
    has_lines = "\\\\" in source and not re.search(r"\\(begin|substack)\b", source)
    return rf"\begin{{gathered}}{source}\end{{gathered}}" if has_lines else source
